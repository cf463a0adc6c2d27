use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Args};

use crate::flags::{self, MeasureFlags, Positive, Seed};
use crate::output::html::{Holds, HtmlFlags};
use crate::output::scores::{show_comparison, show_report};
use crate::output::tell;

/// Make the same report for any other tool's predictions
#[derive(Args)]
#[command(group = ArgGroup::new("source").required(true).args(["files", "matrix"]))]
#[command(after_help = "Examples:
  spamlab score predictions.csv
  spamlab score ours.jsonl theirs.csv
  spamlab score --matrix confusion.txt")]
pub(crate) struct Score {
    /// Tables with label, predicted and maybe score and id, or TREC results; several are compared
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A typed confusion matrix: rows are true labels, columns predicted ones
    #[arg(long, value_name = "FILE")]
    matrix: Option<PathBuf>,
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
    /// The column that holds the true label, where it is not found by itself
    #[arg(long, value_name = "NAME", conflicts_with = "matrix", help_heading = "Reading")]
    label_column: Option<String>,
    /// The encoding of files that do not declare one, such as windows-1252 [default: UTF-8]
    #[arg(long, value_name = "NAME", conflicts_with = "matrix", help_heading = "Reading")]
    encoding: Option<String>,
}

impl Score {
    pub(crate) fn run(self) -> Result<()> {
        let inputs: Vec<PathBuf> = self.files.iter().chain(&self.matrix).cloned().collect();
        let page = self.html.claim(self.force, &inputs)?;
        let mut options = flags::options(&[&self.positive, &self.seed, &self.measures])?;
        options.label_column = self.label_column;
        options.encoding = self.encoding;

        let mut all = Vec::new();
        for path in &self.files {
            let predictions = spamlab::read_predictions(path, &options)?;
            tell(&predictions.notes);
            all.push(predictions.claims);
        }
        if all.len() > 1 {
            let comparison = spamlab::compare_predictions(all, &options)?;
            if let Some(page) = page {
                page.write(Holds::Ids, |page| comparison.page(page))?;
            }
            return show_comparison(&comparison, self.measures.detail(), self.json);
        }
        let (evaluation, holds) = match &self.matrix {
            Some(path) => {
                let (evaluation, notes) = spamlab::score_matrix(path, &options)?;
                tell(&notes);
                (evaluation, Holds::Counts)
            }
            None => (spamlab::score(all.remove(0), &options)?, Holds::Ids),
        };
        if let Some(page) = page {
            page.write(holds, |page| evaluation.page(page))?;
        }
        show_report(&evaluation, self.measures.detail(), self.json)
    }
}
