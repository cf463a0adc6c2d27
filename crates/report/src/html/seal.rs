//! The mark at the top of a report that gives its standing.

use serde::Serialize;
use spamlab_common::{Advice, advice};
use spamlab_evaluator::{Report, Setup, Standing};
use ts_rs::TS;

use crate::wording::{NO_COPIES, UNCHECKED, other_similarity};

#[derive(Serialize, TS)]
pub(super) struct Seal {
    /// A class in `report.css`.
    pub(super) style: &'static str,
    pub(super) word: &'static str,
    pub(super) reason: Advice,
}

impl Seal {
    pub(super) fn new(standing: Standing, reason: impl Into<Advice>) -> Seal {
        let (style, word) = match standing {
            Standing::HeldOut => ("clean", "Held out"),
            Standing::Doubtful => ("doubtful", "Doubtful"),
            Standing::Repeats => ("unchecked", "Repeats"),
            Standing::Leaked => ("leaked", "LEAKED"),
            Standing::Unchecked => ("unchecked", "Unchecked"),
        };
        Seal { style, word, reason: reason.into() }
    }

    /// For a page that has no score to judge.
    pub(super) fn without_score(word: &'static str, reason: impl Into<Advice>) -> Seal {
        Seal { word, ..Seal::new(Standing::Unchecked, reason) }
    }

    pub(super) fn of(report: &Report, setup: &Setup) -> Seal {
        let reason = match report.standing {
            Standing::HeldOut => advice![
                NO_COPIES,
                " The test mail is held out from this corpus, and mail from elsewhere may score lower."
            ],
            Standing::Doubtful => {
                advice![NO_COPIES, " But something else may inflate the score, as explained below."]
            }
            // The first warning says how much leaked, and what to do.
            Standing::Repeats | Standing::Leaked => report.warnings[0].message.clone(),
            Standing::Unchecked => UNCHECKED.into(),
        };
        let note = other_similarity(setup.similarity).map(|note| format!(" {note}"));
        Seal::new(report.standing, reason.and(note.unwrap_or_default()))
    }
}
