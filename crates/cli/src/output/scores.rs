//! Shows a report or a comparison, the same way for every command that makes one.

use anyhow::Result;
use serde::Serialize;
use spamlab::report::terminal::{self, Detail};
use spamlab::{Comparison, Evaluation, Verdict};

use super::{print, print_json, warn};

#[derive(Serialize)]
struct WithMistakes<'a> {
    #[serde(flatten)]
    evaluation: &'a Evaluation,
    #[serde(skip_serializing_if = "Option::is_none")]
    mistakes: Option<Vec<Verdict<'a>>>,
}

pub(crate) fn show_report(
    evaluation: &Evaluation,
    detail: Detail,
    most_mistakes: Option<usize>,
    json: bool,
) -> Result<()> {
    let Evaluation { report, setup, .. } = evaluation;
    let mistakes = most_mistakes.map(|most| evaluation.mistakes(most));
    if json {
        print_json(&WithMistakes { evaluation, mistakes })?;
    } else {
        print(&terminal::report(report, setup, detail))?;
        if let Some(mistakes) = &mistakes {
            let each =
                mistakes.iter().map(|one| (one.message, one.prediction, one.explanation.as_ref()));
            print(&terminal::mistakes(report, each))?;
        }
    }
    report.warnings.iter().for_each(warn);
    Ok(())
}

pub(crate) fn show_comparison(comparison: &Comparison, detail: Detail, json: bool) -> Result<()> {
    match json {
        true => print_json(comparison)?,
        false => {
            print(&terminal::comparison_in_detail(&comparison.results, &comparison.setup, detail))?
        }
    }
    comparison.warnings().iter().for_each(warn);
    Ok(())
}
