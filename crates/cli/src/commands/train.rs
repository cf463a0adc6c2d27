use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use spamlab_report::terminal;

use crate::doubts::{warn_if_rate_is_too_fine, warn_if_sides_are_mixed};
use crate::flags::{CORPUS_HELP, ClassifierFlags, CutFlags, Seed};
use crate::input::{DatasetFlags, paths};
use crate::output::file::OutputFile;
use crate::output::{print, print_json};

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
        let recipe = self.cut.recipe(self.classifier.chosen()?, self.seed);
        let file = OutputFile::claim(&self.output, self.force, &paths(&self.corpus))?;
        let train = self.data.dataset(&self.corpus)?.train_on_all();
        warn_if_sides_are_mixed(
            &self.corpus,
            "To keep the test mail unseen, name only the train file.",
        );
        let model = recipe.fit(&train)?;
        warn_if_rate_is_too_fine(recipe.cut, &model, &train);
        file.write(|out| out.write_all(&model.to_bytes(&self.data.read.for_model())))?;
        let path = self.output.to_string_lossy();
        if !self.json {
            return print(&terminal::trained(&model, &path));
        }
        let labels: std::collections::BTreeMap<_, _> =
            model.labels().iter().zip(train.label_counts()).collect();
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
