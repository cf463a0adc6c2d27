//! Shows a report or a comparison, the same way for every command that makes one.

use crate::report::terminal::{self, Detail};
use crate::{Comparison, Evaluation, Verdict};
use anyhow::Result;
use serde::Serialize;

use super::output::{print, print_json, warn};
use super::run::Run;
use crate::advice::Setting;

#[derive(Serialize)]
struct WithMistakes<'a> {
    #[serde(flatten)]
    evaluation: &'a Evaluation,
    #[serde(skip_serializing_if = "Option::is_none")]
    mistakes: Option<Vec<Verdict<'a>>>,
}

pub(crate) fn show_report(run: &Run, evaluation: &Evaluation) -> Result<()> {
    let Evaluation { report, setup, .. } = evaluation;
    let mistakes = run.one("mistakes").map(|most| evaluation.mistakes(most));
    if run.is_on(Setting::Json) {
        print_json(&WithMistakes { evaluation, mistakes })?;
    } else {
        print(terminal::report(report, setup, detail(run)))?;
        if let Some(mistakes) = &mistakes {
            let each =
                mistakes.iter().map(|one| (one.message, one.prediction, one.explanation.as_ref()));
            print(terminal::mistakes(report, each))?;
        }
    }
    report.warnings.iter().for_each(warn);
    Ok(())
}

pub(crate) fn show_comparison(run: &Run, comparison: &Comparison) -> Result<()> {
    run.show(comparison, |_| {
        terminal::comparison(&comparison.results, &comparison.setup, detail(run))
    })?;
    comparison.warnings().iter().for_each(warn);
    Ok(())
}

fn detail(run: &Run) -> Detail {
    Detail {
        all: run.is_on(Setting::All),
        f_beta: run.options.beta.is_some(),
        cost: run.options.cost.is_some(),
    }
}
