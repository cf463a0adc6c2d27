//! Shows a report or a comparison, the same way for every command that makes one.

use anyhow::Result;
use spamlab::report::terminal::{self, Detail};
use spamlab::{Comparison, Evaluation};

use super::{print, print_json, warn};

pub(crate) fn show_report(evaluation: &Evaluation, detail: Detail, json: bool) -> Result<()> {
    match json {
        true => print_json(evaluation)?,
        false => print(&terminal::report(&evaluation.report, &evaluation.setup, detail))?,
    }
    evaluation.report.warnings.iter().for_each(warn);
    Ok(())
}

pub(crate) fn show_comparison(comparison: &Comparison, detail: Detail, json: bool) -> Result<()> {
    match json {
        true => print_json(comparison)?,
        false => print(&terminal::comparison(&comparison.results, &comparison.setup, detail.all))?,
    }
    comparison.warnings().iter().for_each(warn);
    Ok(())
}
