use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Command, arg, value_parser};

use crate::advice::Setting::*;
use crate::command::flags::{
    CLASSIFIER, MEASURES, PAGE, READING, SPLITTING, VERDICT, corpus, flag, flags,
};

use crate::command::page::{Holds, Page};
use crate::command::run::Run;
use crate::command::scores::show_report;
use crate::{Access, Evaluation, Task};

const USAGE: &str = "spamlab evaluate [OPTIONS] <CORPUS>...
       spamlab evaluate [OPTIONS] --train <CORPUS>... --test <CORPUS>...
       spamlab evaluate [OPTIONS] --model <MODEL> --test <CORPUS>...";
const AFTER_HELP: &str = "With a CORPUS it holds out a fifth, unless told otherwise.

Examples:
  spamlab evaluate mail/
  spamlab evaluate mail/ --folds 5 --classifier linear --all
  spamlab evaluate --model mail.model --test split/test.jsonl";

pub(super) fn parser(command: Command) -> Command {
    let for_training =
        ["classifier", "k", "max-false-positive-rate", "similarity", "learning-curve"];
    let mistakes = arg!(--mistakes <N> "Also list the N surest mistakes, each with its evidence");
    command
        .about("Score a classifier on mail that it has not seen")
        .override_usage(USAGE)
        .after_help(AFTER_HELP)
        .group(ArgGroup::new("source").required(true).args(["corpus", "train", "model"]))
        .arg(corpus())
        .arg(flag(Train).requires("test"))
        .arg(flag(Model).requires("test").conflicts_with_all(for_training))
        .arg(flag(Test).conflicts_with_all(["corpus", "by", "test-size", "folds", "online"]))
        .args([DropLeaks, AllowLeaks].map(|setting| flag(setting).conflicts_with("corpus")))
        .args(flags(&[SPLITTING]))
        .arg(flag(Online).conflicts_with("by"))
        .arg(mistakes.value_parser(value_parser!(usize)))
        .args(flags(&[&[LearningCurve, Seed, Json, Predictions, Similarity], PAGE]))
        .args(flags(&[CLASSIFIER, VERDICT, MEASURES, READING]))
}

pub(super) fn run(mut run: Run) -> Result<()> {
    let table = run.claim_table(Predictions)?;
    let page = Page::claim(&mut run, Html)?;
    let (evaluation, access) = evaluate(&run)?;
    if let Some((file, format)) = table {
        file.write(crate::verdict_table(&evaluation.verdicts(), access, format))?;
    }
    page.write(&run, Holds::Excerpts, access, |page| evaluation.page(page))?;
    show_report(&run, &evaluation)
}

/// Also says who may read what is made from it.
fn evaluate(run: &Run) -> Result<(Evaluation, Access)> {
    let Some(path) = run.one::<PathBuf>("model") else {
        let mail = run.mail(Task::Evaluate)?;
        return Ok((crate::evaluate(&mail, &run.options)?, mail.access()));
    };
    let model = crate::Model::open(path, &run.options)?;
    let mail = model.read_test(run.sources("test"), &run.options)?;
    run.tell(&mail.notes(Task::Evaluate));
    // The evidence for its mistakes quotes the mail that it was trained on.
    Ok((model.evaluate(&mail.dataset().test_on_all(), &run.options)?, Access::Private))
}
