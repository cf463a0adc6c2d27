use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Args};
use spamlab::evaluator::Report;
use spamlab::splitter::Similarity;
use spamlab::{Access, Options, Predictions, Task};

use crate::cli::failure::Failure;
use crate::cli::flags::{self, MeasureFlags, Positive, Seed};
use crate::cli::input::{paths, sources};
use crate::cli::output::files::Outputs;
use crate::cli::output::html::{Holds, HtmlFlags};
use crate::cli::output::scores::{show_comparison, show_report};
use crate::cli::output::tell;

/// Make the same report for any other tool's predictions
#[derive(Args)]
#[command(group = ArgGroup::new("source").required(true).args(["files", "matrix"]))]
#[command(
    after_help = "With --train and --test it checks for leaks, and ends with status 3 if there are any.

Examples:
  spamlab score predictions.csv --train train.csv --test test.csv
  spamlab score predictions.csv
  spamlab score ours.jsonl theirs.csv
  spamlab score --matrix confusion.txt"
)]
pub(crate) struct Score {
    /// Tables with label, predicted or a probability, and maybe id, or TREC results; several are compared
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A typed confusion matrix: rows are true labels, columns predicted ones
    #[arg(long, value_name = "FILE")]
    matrix: Option<PathBuf>,
    /// The mail that the tool was trained on
    #[arg(long, value_name = "CORPUS", num_args = 1.., requires = "test", conflicts_with = "matrix", help_heading = "Its split")]
    train: Vec<OsString>,
    /// The mail that it predicted, joined by a column that both have, or else by row
    #[arg(long, value_name = "CORPUS", num_args = 1.., requires = "train", help_heading = "Its split")]
    test: Vec<OsString>,
    /// Messages that share at least this much of their words are near copies [default: 0.8]
    #[arg(long, value_name = "SHARE", requires = "train", help_heading = "Its split")]
    similarity: Option<Similarity>,
    #[command(flatten)]
    positive: Positive,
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
    measures: MeasureFlags,
    /// The column that holds the mail's text, where it is not found by itself
    #[arg(long, value_name = "NAME", requires = "train", help_heading = "Reading")]
    text_column: Option<String>,
    /// The column that holds the true label, where it is not found by itself
    #[arg(long, value_name = "NAME", conflicts_with = "matrix", help_heading = "Reading")]
    label_column: Option<String>,
    /// The encoding of files that do not declare one, such as windows-1252 [default: UTF-8]
    #[arg(long, value_name = "NAME", conflicts_with = "matrix", help_heading = "Reading")]
    encoding: Option<String>,
}

impl Score {
    pub(crate) fn run(self) -> Result<()> {
        let mut inputs = paths(self.train.iter().chain(&self.test));
        inputs.extend(self.files.iter().chain(&self.matrix).cloned());
        let page = self.html.claim(&mut Outputs::new(self.force, inputs))?;
        let options = self.options()?;
        let mut all = self.read(&options)?;
        let (holds, access) = match &self.matrix {
            Some(_) => (Holds::Counts, Access::Shared),
            None if self.test.is_empty() => (Holds::Ids, Access::Private),
            None => (Holds::Excerpts, Access::Private),
        };
        if all.len() > 1 {
            let comparison = spamlab::compare_predictions(all, &options)?;
            if let Some(page) = page {
                page.write(holds, access, |page| comparison.page(page))?;
            }
            show_comparison(&comparison, self.measures.detail(), self.json)?;
            return fail_if_leaked(&comparison.results.classifiers[0].report);
        }
        let evaluation = match &self.matrix {
            Some(path) => {
                let (evaluation, notes) = spamlab::score_matrix(path, &options)?;
                tell(&notes);
                evaluation
            }
            None => spamlab::score(all.remove(0), &options)?,
        };
        if let Some(page) = page {
            page.write(holds, access, |page| evaluation.page(page))?;
        }
        show_report(&evaluation, self.measures.detail(), None, self.json)?;
        fail_if_leaked(&evaluation.report)
    }

    fn options(&self) -> Result<Options> {
        let mut options =
            flags::options(&[&self.positive, &self.seed, &self.measures, &self.html])?;
        options.text_column = self.text_column.clone();
        options.label_column = self.label_column.clone();
        options.encoding = self.encoding.clone();
        options.similarity = self.similarity.unwrap_or_default();
        Ok(options)
    }

    fn read(&self, options: &Options) -> spamlab::Result<Vec<Predictions>> {
        let split = || spamlab::read_split(sources(&self.train), sources(&self.test), options);
        let mail = (!self.train.is_empty()).then(split).transpose()?;
        mail.iter().for_each(|mail| tell(&mail.notes(Task::Evaluate)));
        let read = |path| match &mail {
            Some(mail) => spamlab::read_predictions_on(path, mail, options),
            None => spamlab::read_predictions(path, options),
        };
        self.files.iter().map(|path| read(path).inspect(|one| tell(&one.notes))).collect()
    }
}

/// Only leaks that were found here change the status, and not those that a file reports.
fn fail_if_leaked(report: &Report) -> Result<()> {
    match (&report.review, report.leaked_messages) {
        (Some(_), Some(leaked @ 1..)) => Err(Failure::Copies(leaked as usize).into()),
        _ => Ok(()),
    }
}
