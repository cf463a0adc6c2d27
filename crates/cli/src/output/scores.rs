//! Shows a report or a comparison, the same way for every command that makes one.

use anyhow::Result;
use serde::Serialize;
use spamlab_corpus::Fingerprint;
use spamlab_evaluator::{Comparison, Report, Warning};
use spamlab_report::{Setup, terminal};
use spamlab_splitter::{By, Dataset, Reason, Split};

use super::{print, print_json, warn};
use crate::flags::{MeasureFlags, Seed};

#[derive(Serialize)]
struct Described<'a, T> {
    #[serde(flatten)]
    setup: &'a Setup,
    #[serde(flatten)]
    result: &'a T,
}

pub(crate) fn show_report(
    report: &Report,
    setup: &Setup,
    measures: &MeasureFlags,
    json: bool,
) -> Result<()> {
    match json {
        true => print_json(&Described { setup, result: report })?,
        false => print(&terminal::report(report, setup, measures.detail()))?,
    }
    report.warnings.iter().for_each(warn);
    Ok(())
}

pub(crate) fn show_comparison(
    comparison: &Comparison,
    setup: &Setup,
    measures: &MeasureFlags,
    json: bool,
) -> Result<()> {
    match json {
        true => print_json(&Described { setup, result: comparison })?,
        false => print(&terminal::comparison(comparison, setup, measures.all))?,
    }
    // The leader's warnings are mostly about the data. Of the others', a misread file matters.
    for (place, standing) in comparison.classifiers.iter().enumerate() {
        let is_about_file = |warning: &Warning| {
            matches!(warning, Warning::ScoresReversed { .. } | Warning::UnknownPrediction { .. })
        };
        let warnings =
            standing.report.warnings.iter().filter(|warning| place == 0 || is_about_file(warning));
        warnings.for_each(|warning| warn(format!("{}: {warning}", standing.name)));
    }
    Ok(())
}

pub(crate) fn setup(dataset: &Dataset, seed: Seed) -> Setup {
    let mut setup = Setup::default();
    setup.seed = seed.value;
    setup.similarity = Some(dataset.settings().similarity.into());
    setup.fingerprint = Some(dataset.corpus().fingerprint());
    setup
}

/// For splits that spamlab made.
pub(crate) fn setup_of_splits(dataset: &Dataset, by: &By, splits: &[Split], seed: Seed) -> Setup {
    let mut setup = setup(dataset, seed);
    setup.by = Some(by.clone());
    setup.lacking = dataset.lacking(by);
    let excluded = splits.iter().flat_map(|split| &split.excluded);
    setup.dropped_copies =
        excluded.filter(|excluded| excluded.reason == Reason::CopyOfEarlierMail).count();
    setup.split_fingerprint = Some(match splits {
        [only] => only.fingerprint(),
        folds => Fingerprint::of_sides(folds.iter().map(|fold| fold.test.fingerprint())),
    });
    setup
}
