//! Several classifiers on the same messages, and whether their differences are real.

use std::collections::HashMap;

use itertools::Itertools;
use serde::Serialize;
use ts_rs::TS;

use crate::stats::paired;
use crate::{Error, MeasureSettings, Outcomes, Report, Standing};

const SIGNIFICANCE: f64 = 0.05;

/// One classifier's verdicts, ready to be compared.
pub struct Contender {
    /// What the comparison calls it.
    pub name: String,
    /// Its own scores.
    pub report: Report,
    /// Messages trained on and classified per second, where that was timed.
    pub messages_per_second: Option<f64>,
    /// What its report was computed from.
    pub outcomes: Outcomes,
}

impl Contender {
    /// On the clean messages alone. `None` unless it was reviewed, and some messages are clean.
    pub fn clean(&self) -> Option<Contender> {
        let review = self.report.review.as_ref()?;
        let report = review.clean.as_deref()?.clone();
        let outcomes = self.outcomes.only(|place| review.is_clean[place])?;
        Some(Contender { name: self.name.clone(), report, messages_per_second: None, outcomes })
    }
}

/// Several classifiers' scores on the same messages.
#[derive(Debug, Serialize)]
pub struct Ranking {
    /// That of the [least trusted](Ranking::least_trusted) classifier.
    pub standing: Standing,
    /// Most accurate first.
    pub classifiers: Vec<Ranked>,
    /// Verdicts that ignore the message and still win one measure.
    pub cheats: Vec<Ranked>,
    /// Every pair of classifiers.
    pub differences: Vec<Difference>,
    /// For other tools' predictions that leaked: the same on the clean messages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clean: Option<Box<Ranking>>,
}

/// One row of a comparison.
#[derive(Debug, Serialize)]
pub struct Ranked {
    /// The classifier's name.
    pub name: String,
    /// Messages trained on and classified per second, where that was timed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub messages_per_second: Option<f64>,
    /// Its scores.
    #[serde(flatten)]
    pub report: Report,
}

/// A test of the difference in accuracy, in which a group of near copies is one piece of evidence.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Difference {
    /// At least as accurate as `second`.
    pub first: String,
    /// The other classifier.
    pub second: String,
    /// The groups on which `first` did better.
    pub only_first_right: u64,
    /// The groups on which `second` did better.
    pub only_second_right: u64,
    /// The messages that only `first` got right, and those that only `second` did.
    pub messages_right_alone: [u64; 2],
    /// The chance of so large a difference if neither were better.
    pub p: f64,
    /// By Holm's method, for the number of pairs.
    pub corrected_p: f64,
    /// `first`, if it is really better. `None` if that could be chance.
    pub better: Option<String>,
}

impl Difference {
    /// Whether the messages that only one got right are mostly near copies of each other.
    pub fn is_from_few_groups(&self) -> bool {
        self.messages_right_alone.iter().sum::<u64>()
            > 2 * (self.only_first_right + self.only_second_right).max(1)
    }
}

impl Ranking {
    /// Ranks the contenders, and tests every pair. They must have been scored on the same messages.
    pub fn of(mut contenders: Vec<Contender>, options: &MeasureSettings) -> Result<Ranking, Error> {
        contenders.sort_by(|a, b| b.report.accuracy.total_cmp(&a.report.accuracy));
        let any = &contenders.first().ok_or(Error::Empty)?.outcomes;
        let messages = |contender: &Contender| {
            contender.outcomes.list.iter().map(|one| (one.group, one.actual)).collect_vec()
        };
        if !contenders.iter().map(messages).all_equal() {
            return Err(Error::Mismatch(
                "the classifiers were not scored on the same messages".into(),
            ));
        }
        let cheat = |class: usize| Ranked {
            name: format!("always {}", any.labels[class]),
            messages_per_second: None,
            report: any.always(class).report(options),
        };
        let cheated = if any.labels.len() == 2 { vec![0, 1] } else { Vec::from_iter(any.positive) };
        let cheats = cheated.into_iter().map(cheat).collect();

        let mut differences = contenders.iter().array_combinations().map(difference).collect_vec();
        let corrected =
            paired::holm(&differences.iter().map(|difference| difference.p).collect_vec());
        for (difference, corrected_p) in differences.iter_mut().zip(corrected) {
            difference.better = (corrected_p < SIGNIFICANCE).then(|| difference.first.clone());
            difference.corrected_p = corrected_p;
        }
        let ranked = |Contender { name, report, messages_per_second, .. }| Ranked {
            name,
            messages_per_second,
            report,
        };
        let classifiers = contenders.into_iter().map(ranked).collect();
        let standing = Standing::Unchecked;
        let ranking = Ranking { standing, classifiers, cheats, differences, clean: None };
        Ok(Ranking { standing: ranking.least_trusted().report.standing, ..ranking })
    }

    /// The leader, unless another leaked more or is the only one in doubt.
    pub fn least_trusted(&self) -> &Ranked {
        let distrust = |row: &&Ranked| (row.report.leaked_messages, !row.report.risks.is_empty());
        self.classifiers.iter().rev().max_by_key(distrust).expect("there are classifiers")
    }
}

impl Outcomes {
    /// Whether these verdicts are right more often than `other`'s on the same messages, and that
    /// is unlikely to be chance.
    pub fn clearly_beat(&self, other: &Outcomes) -> bool {
        let (leads, [own, others]) = leads(self, other);
        own > others && paired::p_of_leads(&leads) < SIGNIFICANCE
    }
}

/// For each group, how many more of it `first` got right; and the messages that each got right alone.
fn leads(first: &Outcomes, second: &Outcomes) -> (Vec<i64>, [u64; 2]) {
    let (mut leads, mut right_alone) = (HashMap::<usize, i64>::new(), [0, 0]);
    for (a, b) in first.list.iter().zip(&second.list).filter(|(a, b)| a.is_right() != b.is_right())
    {
        right_alone[usize::from(b.is_right())] += 1;
        *leads.entry(a.group).or_default() += i64::from(a.is_right()) - i64::from(b.is_right());
    }
    (leads.into_values().collect(), right_alone)
}

fn difference([first, second]: [&Contender; 2]) -> Difference {
    let (leads, messages_right_alone) = leads(&first.outcomes, &second.outcomes);
    let groups = |sign: i64| leads.iter().filter(|lead| lead.signum() == sign).count() as u64;
    let p = paired::p_of_leads(&leads);
    Difference {
        first: first.name.clone(),
        second: second.name.clone(),
        only_first_right: groups(1),
        only_second_right: groups(-1),
        messages_right_alone,
        p,
        corrected_p: p,
        better: None,
    }
}
