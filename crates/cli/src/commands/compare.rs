use std::ffi::OsString;

use anyhow::Result;
use clap::Args;
use spamlab::Task;

use crate::cli::flags::{self, CORPUS_HELP, CutFlags, MeasureFlags, Seed, SplitFlags};
use crate::cli::input::{self, DatasetFlags, paths};
use crate::cli::output::files::Outputs;
use crate::cli::output::html::{Holds, HtmlFlags};
use crate::cli::output::scores::show_comparison;

/// Score all classifiers on the same folds, and test whether the differences are real
#[derive(Args)]
#[command(after_help = "It uses five folds, unless told otherwise.

Examples:
  spamlab compare mail/
  spamlab compare mail/ --by time --test-size 0.2")]
pub(crate) struct Compare {
    #[arg(required = true, help = CORPUS_HELP)]
    corpus: Vec<OsString>,
    #[command(flatten)]
    split: SplitFlags,
    #[command(flatten)]
    seed: Seed,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    html: HtmlFlags,
    /// Replace an existing output
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    cut: CutFlags,
    #[command(flatten)]
    measures: MeasureFlags,
    #[command(flatten)]
    data: DatasetFlags,
}

impl Compare {
    pub(crate) fn run(self) -> Result<()> {
        let page = self.html.claim(&mut Outputs::new(self.force, paths(&self.corpus)))?;
        let options = flags::options(&[
            &self.split,
            &self.seed,
            &self.cut,
            &self.measures,
            &self.data,
            &self.html,
        ])?;
        let mail = input::corpus(&self.corpus, Task::Compare, &options)?;
        let comparison = spamlab::compare(&mail, &options)?;
        if let Some(page) = page {
            page.write(Holds::Excerpts, mail.access(), |page| comparison.page(page))?;
        }
        show_comparison(&comparison, self.measures.detail(), self.json)
    }
}
