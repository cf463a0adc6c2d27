use std::ffi::OsString;

use anyhow::Result;
use clap::Args;
use clap::builder::PossibleValuesParser;
use spamlab::Task;
use spamlab::leakage::Leaks;
use spamlab::report::terminal;

use crate::cli::flags::{self, ClassifierFlags, Positive, Seed};
use crate::cli::input::{self, DatasetFlags};
use crate::cli::output::{print, print_json};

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
        let options = flags::options(&[&self.positive, &self.seed, &self.classifier, &self.data])?;
        let mail = input::corpus(&self.corpus, Task::Leaks, &options)?;
        let leaks = spamlab::leaks(&mail, self.only.as_deref(), &options)?;
        if self.json { print_json(&leaks) } else { print(&terminal::leaks(&leaks)) }
    }
}
