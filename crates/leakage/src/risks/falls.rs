//! Scores the same verdicts without a suspect, and raises a risk only if that matters.

use foldhash::HashMap;
use spamlab_classifier::Prediction;
use spamlab_common::advice;
use spamlab_corpus::figures::percent;
use spamlab_evaluator::{MeasureSettings, Outcomes, Report, Risk};

/// With fewer test messages of a label, its score is a guess.
const FEWEST_TO_TELL: u64 = 10;
/// Removing any common word costs a little, and an alarm that always rings is ignored.
const LEAST_FALL_IN_ACCURACY: f64 = 0.02;

/// The measures to check, by their keys, each with whether a fall from one value to another
/// matters. A fall in a rare label's measures hardly shows in the accuracy.
pub(super) type MinimumDrops = &'static [(&'static str, fn(f64, f64) -> bool)];

/// For a score on the same messages.
pub(super) const SMALL_FALL: MinimumDrops = &[
    ("accuracy", |from, to| from - to >= LEAST_FALL_IN_ACCURACY),
    ("recall", |from, to| from - to >= 0.05),
    ("precision", |from, to| from - to >= 0.05),
    ("specificity", |from, to| from - to >= 0.05),
];
/// For a score on some of the messages. Those that are left out are often the easy ones anyway,
/// such as a mailing list's, so the fall must be larger.
pub(super) const LARGE_FALL: MinimumDrops = &[
    ("accuracy", is_large),
    ("recall", |from, to| from - to >= 0.1),
    ("specificity", |from, to| from - to >= 0.1),
];

/// Where nothing else points to a leak.
pub(super) const HUGE_FALL: MinimumDrops = &[("accuracy", |from, to| from - to >= 0.15)];

/// Ten points, or fewer if the error rate rises 1.6-fold.
fn is_large(from: f64, to: f64) -> bool {
    from - to >= 0.1 || from - to >= LEAST_FALL_IN_ACCURACY && 1.0 - to >= 1.6 * (1.0 - from)
}

fn value(report: &Report, key: &str) -> Option<f64> {
    match key {
        "recall" => report.recall,
        "precision" => report.precision,
        "specificity" => report.specificity,
        _ => Some(report.accuracy),
    }
}

/// One score, to be tried without each suspect.
pub(super) struct RiskTest<'a> {
    pub(super) report: &'a Report,
    pub(super) outcomes: &'a Outcomes,
    /// The row of each outcome.
    pub(super) rows: &'a [usize],
    pub(super) measures: &'a MeasureSettings,
}

impl RiskTest<'_> {
    /// For a cause that is known to matter. `None` if the model takes no notice of it: its `revised`
    /// verdicts are the same to the last digit.
    pub(super) fn if_noticed(
        &self,
        revised: &HashMap<usize, Prediction>,
        cause: impl FnOnce() -> Risk,
    ) -> Option<Risk> {
        let without = self.outcomes.with_verdicts(|place| revised.get(&self.rows[place]).copied());
        let lower = self.quick_report(&without).accuracy;
        let fall = if lower < self.report.accuracy {
            format!("or {}", percent(lower))
        } else {
            "but that may not hold".to_owned()
        };
        (without != *self.outcomes).then(|| self.risk(&fall, cause(), Some(without)))
    }

    /// For a cause without which some rows got these `revised` verdicts.
    pub(super) fn if_rescoring_lowers(
        &self,
        revised: &HashMap<usize, Prediction>,
        minimum_drops: MinimumDrops,
        cause: impl FnOnce() -> Risk,
    ) -> Option<Risk> {
        let without = self.outcomes.with_verdicts(|place| revised.get(&self.rows[place]).copied());
        let is_sure = self.outcomes.clearly_beat(&without);
        let fall = self.clear_fall(&self.quick_report(&without), minimum_drops, is_sure)?;
        Some(self.risk(&fall, cause(), Some(without)))
    }

    /// For a cause that is taken out by excluding the rows that it `affects`.
    pub(super) fn if_excluding_lowers(
        &self,
        affects: impl Fn(usize) -> bool,
        minimum_drops: MinimumDrops,
        cause: impl FnOnce() -> Risk,
    ) -> Option<Risk> {
        let without = self.outcomes.only(|place| !affects(self.rows[place]));
        let rest = without.as_ref().map(|without| self.quick_report(without));
        let fall = match rest.as_ref().and_then(|rest| self.clear_fall(rest, minimum_drops, false))
        {
            Some(fall) => fall,
            None if self.is_too_little(rest.as_ref()) => {
                "but too little is left to score".to_owned()
            }
            None => return None,
        };
        Some(self.risk(&fall, cause(), without))
    }

    fn quick_report(&self, outcomes: &Outcomes) -> Report {
        outcomes.report(&MeasureSettings { bootstrap: false, ..*self.measures })
    }

    /// The first measure that is lower in `without` by enough to matter. Unless a paired test has
    /// made that `sure`, it must also be lower by more than its interval.
    fn clear_fall(
        &self,
        without: &Report,
        minimum_drops: MinimumDrops,
        is_sure: bool,
    ) -> Option<String> {
        minimum_drops.iter().find_map(|&(key, matters)| {
            let (from, to) = (value(self.report, key)?, value(without, key)?);
            (matters(from, to) && (is_sure || without.intervals.get(key)?[1] < from)).then(|| {
                match key {
                    "accuracy" => format!("or {}", percent(to)),
                    _ => format!("but its {key} falls from {} to {}", percent(from), percent(to)),
                }
            })
        })
    }

    /// Whether most of some label's messages are gone, and too few are left.
    fn is_too_little(&self, rest: Option<&Report>) -> bool {
        self.report.per_label.iter().any(|(label, all)| {
            let left = rest.map_or(0, |rest| rest.per_label[label].messages);
            // The last fifth are often those that the search missed, and no cleaner than the rest.
            let is_few = left < FEWEST_TO_TELL.max(all.messages / 5);
            is_few && all.messages >= (2 * left).max(FEWEST_TO_TELL)
        })
    }

    /// Puts the figures before the `cause`'s headline.
    pub(super) fn risk(&self, fall: &str, cause: Risk, without: Option<Outcomes>) -> Risk {
        Risk {
            headline: advice![
                format!("{}, {fall} ", percent(self.report.accuracy)),
                cause.headline
            ],
            without: without.map(|outcomes| Box::new(outcomes.report(self.measures))),
            ..cause
        }
    }
}
