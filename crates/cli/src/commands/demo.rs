use std::ffi::OsString;

use anyhow::Result;
use clap::Args;
use spamlab::report::terminal;
use spamlab::{Syntax, Task};

use crate::cli::flags::{self, NeighbourFlag, Positive, Seed};
use crate::cli::input::{self, DatasetFlags};
use crate::cli::output::{print, print_json};

/// The story in a screen or two: 100% on training data, why, then the honest score
#[derive(Args)]
#[command(after_help = "Examples:
  spamlab demo
  spamlab demo spam=Junk.mbox ham=Inbox.mbox")]
pub(crate) struct Demo {
    /// Labelled mail: PATH or LABEL=PATH [default: builtin, the teaching corpus]
    corpus: Vec<OsString>,
    #[command(flatten)]
    classifier: NeighbourFlag,
    #[command(flatten)]
    positive: Positive,
    #[command(flatten)]
    seed: Seed,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    data: DatasetFlags,
}

impl Demo {
    pub(crate) fn run(self) -> Result<()> {
        let options = flags::options(&[&self.classifier, &self.positive, &self.seed, &self.data])?;
        let mail = input::corpus(&self.corpus, Task::Demo, &options)?;
        let story = spamlab::demo(&mail, &options)?;
        if self.json {
            return print_json(&story);
        }
        let corpus = (!mail.is_builtin()).then(|| Syntax::SHELL.arguments(&mail.step(Task::Demo)));
        print(&terminal::demo(&story, corpus.as_deref()))
    }
}
