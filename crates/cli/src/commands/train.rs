use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use spamlab::report::terminal;
use spamlab::{OutputFile, Task};

use crate::cli::flags::{self, CORPUS_HELP, ClassifierFlags, CutFlags, Seed};
use crate::cli::input::{self, DatasetFlags, paths};
use crate::cli::output::{print, print_json, warn};

/// Train a classifier and save it
#[derive(Args)]
#[command(after_help = "Examples:
  spamlab train split/train.jsonl -o mail.model
  spamlab train mail/ -o filter.model --classifier linear --max-false-positive-rate 0.001")]
pub(crate) struct Train {
    #[arg(required = true, help = CORPUS_HELP)]
    corpus: Vec<OsString>,
    /// The file to write
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,
    #[command(flatten)]
    seed: Seed,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Replace an existing output
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    classifier: ClassifierFlags,
    #[command(flatten)]
    cut: CutFlags,
    #[command(flatten)]
    data: DatasetFlags,
}

impl Train {
    pub(crate) fn run(self) -> Result<()> {
        let mut options = flags::options(&[&self.seed, &self.classifier, &self.cut, &self.data])?;
        // Only the folds that choose a threshold need each label twice.
        options.keep_strays = options.max_false_positive_rate.is_none();
        let file = OutputFile::claim(&self.output, self.force, &paths(&self.corpus))?;
        let train = input::corpus(&self.corpus, Task::Train, &options)?.dataset().train_on_all();
        let model = spamlab::train(&train, &options)?;
        model.warnings().iter().for_each(warn);
        model.save(&file)?;

        let (model, path) = (model.fitted(), self.output.to_string_lossy());
        if !self.json {
            return print(&terminal::trained(model, &path));
        }
        let labels: BTreeMap<_, _> = model.labels().iter().zip(train.label_counts()).collect();
        print_json(&serde_json::json!({
            "model": path,
            "classifier": model.name(),
            "messages": train.len(),
            "labels": labels,
            "positive": model.positive().map(|class| &model.labels()[class]),
            "threshold": model.threshold(),
            "fingerprint": train.fingerprint(),
        }))
    }
}
