use std::collections::BTreeMap;

use anyhow::Result;
use clap::Command;

use crate::Task;
use crate::advice::Setting::*;
use crate::command::flags::{CLASSIFIER, READING, VERDICT, corpus, flag, flags};
use crate::command::output::warn;
use crate::command::run::Run;
use crate::report::terminal;

const EXAMPLES: &str = "Examples:
  spamlab train split/train.jsonl -o mail.model
  spamlab train mail/ -o filter.model --classifier linear --max-false-positive-rate 0.001";

pub(super) fn parser(command: Command) -> Command {
    command
        .about("Train a classifier and save it")
        .after_help(EXAMPLES)
        .args([corpus().required(true), flag(Output).value_name("MODEL")])
        .args(flags(&[&[Seed, Json, Force, Similarity], CLASSIFIER, VERDICT, READING]))
}

pub(super) fn run(mut run: Run) -> Result<()> {
    let path = run.output();
    let file = run.claim(Output, &path)?;
    let train = run.mail(Task::Train)?.dataset().train_on_all();
    let model = crate::train(&train, &run.options)?;
    model.warnings().iter().for_each(warn);
    model.save(&file)?;
    let (model, path) = (model.fitted(), path.to_string_lossy());
    let summary = serde_json::json!({
        "model": path,
        "classifier": model.name(),
        "messages": train.len(),
        "labels": BTreeMap::from_iter(model.labels().iter().zip(train.label_counts())),
        "positive": model.positive().map(|class| &model.labels()[class]),
        "threshold": model.threshold(),
        "fingerprint": train.fingerprint(),
    });
    run.show(&summary, |_| terminal::trained(model, &path))
}
