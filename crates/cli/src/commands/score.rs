use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{ArgGroup, Args};
use spamlab_evaluator::{Claim, Claims, Comparison, Outcomes, Report};
use spamlab_ingest::{Predicted, read_matrix, read_predictions};
use spamlab_report::html::{self, Verdicts};
use spamlab_report::{Inspection, Setup};

use crate::flags::{MeasureFlags, Positive, Seed};
use crate::input::{self, ReadFlags};
use crate::output::html::{Holds, HtmlFlags};
use crate::output::scores::{show_comparison, show_report};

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
        let mut setup = Setup::default();
        setup.seed = self.seed.value;
        if let Some(path) = &self.matrix {
            setup.classifier = Some(path.display().to_string());
            let report = self.matrix(path)?;
            if let Some(page) = page {
                page.write(Holds::Counts, |options| html::report(&report, &setup, None, options))?;
            }
            return show_report(&report, &setup, &self.measures, self.json);
        }
        let options = self.measures.options(self.seed);
        let claims: Vec<Claims> =
            self.files.iter().map(|path| self.claims(path)).collect::<Result<_>>()?;
        let to_browse = if page.is_some() { claims.clone() } else { Vec::new() };
        let verdicts: Vec<_> =
            to_browse.iter().map(|one| (&*one.name, Verdicts::Claims(one))).collect();
        let contenders = Claims::score(claims, self.positive.label.as_ref(), &options)?;
        if let [only] = &contenders[..] {
            setup.classifier = Some(only.name.clone());
            if let Some(page) = page {
                page.write(Holds::Ids, |options| {
                    html::report(&only.report, &setup, Some(verdicts[0].1), options)
                })?;
            }
            return show_report(&only.report, &setup, &self.measures, self.json);
        }
        let comparison = Comparison::of(contenders, &options)?;
        if let Some(page) = page {
            page.write(Holds::Ids, |options| {
                html::comparison(&comparison, &setup, &verdicts, options)
            })?;
        }
        show_comparison(&comparison, &setup, &self.measures, self.json)
    }

    fn claims(&self, path: &Path) -> Result<Claims> {
        let flags = ReadFlags {
            label_column: self.label_column.clone(),
            encoding: self.encoding.clone(),
            ..Default::default()
        };
        let predictions = read_predictions(path, &flags.options())?;
        input::tell(&input::summary(&predictions.account, predictions.rows.len()));
        let claim =
            |Predicted { id, label, predicted, score, .. }| Claim { id, label, predicted, score };
        Ok(Claims {
            name: path.display().to_string(),
            rows: predictions.rows.into_iter().map(claim).collect(),
        })
    }

    fn matrix(&self, path: &Path) -> Result<Report> {
        let matrix = read_matrix(path)?;
        let outcomes =
            Outcomes::from_matrix(matrix.labels, &matrix.counts, self.positive.label.as_ref());
        let report = outcomes
            .with_context(|| path.display().to_string())?
            .report(&self.measures.options(self.seed));
        let mut summary = Inspection::default();
        (summary.messages, summary.guesses) = (report.messages as usize, matrix.guesses);
        summary.formats.push("a confusion matrix".into());
        input::tell(&summary);
        Ok(report)
    }
}
