//! Several classifiers on the same messages, and whether their differences are real.

use std::collections::HashMap;

use serde::Serialize;

use crate::stats::mcnemar;
use crate::{Answers, Error, MeasureSettings, Outcomes, Report};

const SIGNIFICANCE: f64 = 0.05;

/// One classifier's verdicts, ready to be compared.
pub struct Contender {
    /// What the comparison calls it.
    pub name: String,
    /// Its own scores.
    pub report: Report,
    /// Messages trained on and classified per second, where that was timed.
    pub messages_per_second: Option<f64>,
    pub(crate) outcomes: Outcomes,
}

impl Contender {
    /// From one of our own runs.
    pub fn new(name: String, answers: &Answers, options: &MeasureSettings) -> Contender {
        let (report, outcomes) = (answers.report(options), answers.outcomes());
        Contender { name, report, messages_per_second: None, outcomes }
    }
}

/// Several classifiers' scores on the same messages.
#[derive(Debug, Serialize)]
pub struct Comparison {
    /// Most accurate first.
    pub classifiers: Vec<Standing>,
    /// Verdicts that ignore the message and still win one measure.
    pub cheats: Vec<Standing>,
    /// Every pair of classifiers.
    pub differences: Vec<Difference>,
}

/// One row of a comparison.
#[derive(Debug, Serialize)]
pub struct Standing {
    /// The classifier's name.
    pub name: String,
    /// Messages trained on and classified per second, where that was timed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub messages_per_second: Option<f64>,
    /// Its scores.
    #[serde(flatten)]
    pub report: Report,
}

/// An exact McNemar test. A group of near copies counts once, for whichever got more of it right.
#[derive(Debug, Serialize)]
pub struct Difference {
    /// At least as accurate as `second`.
    pub first: String,
    /// The other classifier.
    pub second: String,
    /// The groups on which `first` did better.
    pub only_first_right: u64,
    /// The groups on which `second` did better.
    pub only_second_right: u64,
    /// The chance of so uneven a count if neither were better.
    pub p: f64,
    /// By Holm's method, for the number of pairs.
    pub corrected_p: f64,
    /// `first`, if it is really better. `None` if that could be chance, or [`Self::is_divided`].
    pub better: Option<String>,
}

impl Difference {
    /// Whether `second` clearly wins more groups, though it gets no more messages right.
    pub fn is_divided(&self) -> bool {
        self.better.is_none() && self.corrected_p < SIGNIFICANCE
    }
}

impl Comparison {
    /// Ranks the contenders, and tests every pair. They must have been scored on the same messages.
    pub fn of(
        mut contenders: Vec<Contender>,
        options: &MeasureSettings,
    ) -> Result<Comparison, Error> {
        contenders.sort_by(|a, b| b.report.accuracy.total_cmp(&a.report.accuracy));
        let any = &contenders.first().ok_or(Error::Empty)?.outcomes;
        let messages = |outcomes: &Outcomes| {
            outcomes.list.iter().map(|one| (one.group, one.actual)).collect::<Vec<_>>()
        };
        if contenders.iter().any(|other| messages(&other.outcomes) != messages(any)) {
            return Err(Error::Mismatch(
                "the classifiers were not scored on the same messages".into(),
            ));
        }
        let cheat = |class: usize| Standing {
            name: format!("always {}", any.labels[class]),
            messages_per_second: None,
            report: any.always(class).report(options),
        };
        let cheats = if any.labels.len() == 2 {
            vec![cheat(0), cheat(1)]
        } else {
            any.positive.map(cheat).into_iter().collect()
        };

        let mut differences = Vec::new();
        for (place, first) in contenders.iter().enumerate() {
            differences
                .extend(contenders[place + 1..].iter().map(|second| difference(first, second)));
        }
        let corrected =
            mcnemar::holm(&differences.iter().map(|difference| difference.p).collect::<Vec<_>>());
        for (difference, corrected_p) in differences.iter_mut().zip(corrected) {
            let is_ahead = difference.only_first_right > difference.only_second_right;
            difference.better =
                (corrected_p < SIGNIFICANCE && is_ahead).then(|| difference.first.clone());
            difference.corrected_p = corrected_p;
        }
        let standing = |Contender { name, report, messages_per_second, .. }| Standing {
            name,
            messages_per_second,
            report,
        };
        let classifiers = contenders.into_iter().map(standing).collect();
        Ok(Comparison { classifiers, cheats, differences })
    }
}

fn difference(first: &Contender, second: &Contender) -> Difference {
    let mut leads: HashMap<usize, i64> = HashMap::new();
    let pairs = first.outcomes.list.iter().zip(&second.outcomes.list);
    for (a, b) in pairs.filter(|(a, b)| a.is_right() != b.is_right()) {
        *leads.entry(a.group).or_default() += i64::from(a.is_right()) - i64::from(b.is_right());
    }
    let groups = |sign: i64| leads.values().filter(|lead| lead.signum() == sign).count() as u64;
    let (only_first_right, only_second_right) = (groups(1), groups(-1));
    let p = mcnemar::exact(only_first_right, only_second_right);
    Difference {
        first: first.name.clone(),
        second: second.name.clone(),
        only_first_right,
        only_second_right,
        p,
        corrected_p: p,
        better: None,
    }
}
