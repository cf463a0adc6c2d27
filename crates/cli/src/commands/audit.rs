use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Args};
use spamlab::Task;
use spamlab::report::{html, terminal};

use crate::cli::failure::Failure;
use crate::cli::flags::{self, CORPUS_HELP, ClassifierFlags, Seed};
use crate::cli::input::{DatasetFlags, paths, sources};
use crate::cli::output::files::Outputs;
use crate::cli::output::html::{Holds, HtmlFlags};
use crate::cli::output::{print, print_json, tell};

/// Find the leaks in a corpus, or across a split made by any tool
#[derive(Args)]
#[command(group = ArgGroup::new("source").required(true).args(["corpus", "train"]))]
#[command(override_usage = "spamlab audit [OPTIONS] <CORPUS>...
       spamlab audit [OPTIONS] --train <CORPUS>... --test <CORPUS>...")]
#[command(
    after_help = "Copies across a split end it with status 3, so that it can guard a pipeline.

Examples:
  spamlab audit mail/ --pairs pairs.csv
  spamlab audit mail/ --check-labels --rows rows.csv
  spamlab audit --train train.csv --test test.csv"
)]
pub(crate) struct AuditCommand {
    #[arg(help = CORPUS_HELP)]
    corpus: Vec<OsString>,
    /// The training side of a split
    #[arg(long, value_name = "CORPUS", num_args = 1.., requires = "test")]
    train: Vec<OsString>,
    /// The test side of a split
    #[arg(long, value_name = "CORPUS", num_args = 1.., conflicts_with = "corpus")]
    test: Vec<OsString>,
    /// Also write every pair of near copies to this .jsonl or .csv file
    #[arg(long, value_name = "FILE")]
    pairs: Option<PathBuf>,
    /// Also write every message's group and status to this .jsonl or .csv file
    #[arg(long, value_name = "FILE")]
    rows: Option<PathBuf>,
    /// Also rank the labels that are likely to be wrong; none is changed
    #[arg(long)]
    check_labels: bool,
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
    classifier: ClassifierFlags,
    #[command(flatten)]
    data: DatasetFlags,
}

impl AuditCommand {
    pub(crate) fn run(self) -> Result<()> {
        let inputs = paths(self.corpus.iter().chain(&self.train).chain(&self.test));
        let mut outputs = Outputs::new(self.force, inputs);
        let pairs = outputs.table("--pairs", self.pairs.as_deref())?;
        let rows = outputs.table("--rows", self.rows.as_deref())?;
        let page = self.html.claim(&mut outputs)?;
        let mut options = flags::options(&[&self.seed, &self.classifier, &self.data, &self.html])?;
        options.for_audit = true;
        options.check_labels = self.check_labels;
        let mail = if self.corpus.is_empty() {
            spamlab::read_split(sources(&self.train), sources(&self.test), &options)?
        } else {
            spamlab::read(sources(&self.corpus), &options)?
        };
        tell(&mail.notes(Task::Audit));
        // Before the audit, so that no fix is to write to the same name.
        if let Some((file, format)) = pairs {
            spamlab::write_pairs(&mail, &file, format)?;
        }
        let audit = spamlab::audit(&mail, &options)?;
        if let Some((file, format)) = rows {
            spamlab::write_rows(&mail, &audit, &file, format)?;
        }
        if let Some(page) = page {
            page.write(Holds::Excerpts, mail.access(), |page| {
                html::audit(&audit, options.seed, page)
            })?;
        }
        if self.json {
            print_json(&audit)?
        } else {
            print(&terminal::audit(&audit))?
        }
        match audit.leaked_messages {
            Some(leaked @ 1..) => Err(Failure::Copies(leaked).into()),
            _ => Ok(()),
        }
    }
}
