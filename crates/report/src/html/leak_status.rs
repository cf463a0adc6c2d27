//! The mark at the top of a report that says whether test mail leaked.

use serde::Serialize;
use spamlab_evaluator::{Report, Setup};
use spamlab_leakage::Audit;

use crate::wording::{NO_COPIES, UNCHECKED, has_doubt, has_leak, other_similarity};

#[derive(Serialize)]
pub(super) struct LeakStatus {
    /// A class in `report.css`.
    pub(super) style: &'static str,
    pub(super) word: &'static str,
    pub(super) reason: String,
}

impl LeakStatus {
    pub(super) fn of(report: &Report, setup: &Setup) -> LeakStatus {
        // Where anything leaked, the first warning says how much, and what to do.
        let warning = || report.warnings.first().map(ToString::to_string).unwrap_or_default();
        let mut status = match report.leaked_messages {
            Some(0) if !report.risks.is_empty() => LeakStatus::doubtful(format!(
                "{NO_COPIES} But something else may inflate the score, as explained below."
            )),
            Some(0) => LeakStatus::clean(NO_COPIES.to_owned()),
            Some(_) if report.has_only_repeats() => LeakStatus::neither("Repeats", warning()),
            Some(_) => LeakStatus::leaked(warning()),
            None => LeakStatus::neither("Unchecked", UNCHECKED.to_owned()),
        };
        status.reason.extend(other_similarity(setup.similarity).map(|note| format!(" {note}")));
        status
    }

    pub(super) fn of_audit(audit: &Audit) -> LeakStatus {
        let verdict = audit.verdict.clone();
        match audit.leaked_messages {
            Some(0) if has_doubt(audit) => LeakStatus::doubtful(verdict),
            Some(0) => LeakStatus::clean(verdict),
            Some(_) if has_leak(audit) => LeakStatus::leaked(verdict),
            Some(_) => LeakStatus::neither("Repeats", verdict),
            None => LeakStatus::neither("Not yet split", verdict),
        }
    }

    pub(super) fn of_experiments() -> LeakStatus {
        let reason = "Each mistake was made on purpose, and then done properly. To look for leaks in your own files, run spamlab audit.";
        LeakStatus::neither("Experiments", reason.to_owned())
    }

    pub(super) fn is_leaked(&self) -> bool {
        self.style == "leaked"
    }

    fn clean(reason: String) -> LeakStatus {
        LeakStatus { style: "clean", word: "Held out", reason }
    }

    fn doubtful(reason: String) -> LeakStatus {
        LeakStatus { style: "doubtful", word: "Doubtful", reason }
    }

    fn leaked(reason: String) -> LeakStatus {
        LeakStatus { style: "leaked", word: "LEAKED", reason }
    }

    fn neither(word: &'static str, reason: String) -> LeakStatus {
        LeakStatus { style: "unchecked", word, reason }
    }
}
