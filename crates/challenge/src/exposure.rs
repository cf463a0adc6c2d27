//! Whether a team's model had seen the sealed mail.

use serde::Serialize;

use crate::verdicts::LabelsById;
use crate::{Key, Score};

/// A team's own edits to the mail can make a near copy or two.
const FEWEST_SEEN: usize = 3;
const FEWEST_PROBES: usize = 6;
/// A model that was trained on a random four fifths of the corpus gets about 85% of the probes.
const SHARE_OF_PROBES: f64 = 0.65;

/// How it shows that a model had seen the sealed mail.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "sign", rename_all = "snake_case")]
pub enum Exposure {
    /// Its own `leaked` column says so.
    Reported {
        /// Of how many scored messages.
        messages: usize,
    },
    /// It is right on unscored rows that honest models get wrong.
    Probes {
        /// On how many.
        right: usize,
        /// How many there are.
        probes: usize,
    },
    /// Its accuracy's interval lies wholly above the careful attempt's.
    Accuracy,
}

impl Exposure {
    /// `seen` is how many scored rows its `leaked` column marks.
    pub(crate) fn of(
        key: &Key,
        verdicts: &LabelsById,
        score: &Score,
        seen: usize,
    ) -> Option<Exposure> {
        let probes = key.probes.len();
        let careful = &key.summary.careful;
        let right =
            key.probes.iter().filter(|(id, label)| verdicts.get(&**id) == Some(&label)).count();
        let knows_probes =
            probes >= FEWEST_PROBES && right as f64 >= SHARE_OF_PROBES * probes as f64;
        if seen >= FEWEST_SEEN {
            Some(Exposure::Reported { messages: seen })
        } else if knows_probes && score.accuracy >= careful.interval[0] {
            Some(Exposure::Probes { right, probes })
        } else {
            (score.interval[0] > careful.interval[1]).then_some(Exposure::Accuracy)
        }
    }
}
