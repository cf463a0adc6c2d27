use std::ffi::OsString;

use anyhow::Result;
use clap::Args;
use clap::builder::PossibleValuesParser;
use spamlab_evaluator::Recipe;
use spamlab_leakage::Leaks;
use spamlab_report::terminal;

use crate::flags::{ClassifierFlags, Positive, Seed};
use crate::input::DatasetFlags;
use crate::output::{print, print_json};

/// Commit each kind of leak on purpose, and show the leaky and the honest score
#[derive(Args)]
#[command(after_help = "Examples:
  spamlab leaks
  spamlab leaks mail/ --classifier jaccard --only future")]
pub(crate) struct LeaksCommand {
    /// Labelled mail: PATH or LABEL=PATH [default: builtin, the teaching corpus]
    corpus: Vec<OsString>,
    /// Run one experiment, and explain it in full
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(Leaks::names()))]
    only: Option<String>,
    #[command(flatten)]
    positive: Positive,
    #[command(flatten)]
    seed: Seed,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    classifier: ClassifierFlags,
    #[command(flatten)]
    data: DatasetFlags,
}

impl LeaksCommand {
    pub(crate) fn run(self) -> Result<()> {
        let mut recipe = Recipe::new(self.classifier.chosen()?);
        recipe.positive = self.positive.label;
        let leaks = Leaks::run(
            &self.data.dataset(&self.corpus)?,
            &recipe,
            self.seed.value,
            self.only.as_deref(),
        )?;
        if self.json { print_json(&leaks) } else { print(&terminal::leaks(&leaks)) }
    }
}
