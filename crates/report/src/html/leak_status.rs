//! The mark at the top of a report that says whether test mail leaked.

use spamlab_evaluator::Report;
use spamlab_leakage::Audit;

use crate::Setup;
use crate::figures::{count, several};

pub(super) struct LeakStatus {
    /// A class in `report.css`.
    pub(super) style: &'static str,
    pub(super) word: &'static str,
    pub(super) reason: String,
}

impl LeakStatus {
    pub(super) fn of(report: &Report, setup: &Setup) -> LeakStatus {
        let share =
            |leaked| format!("{} of {}", count(leaked), several(report.messages, "message"));
        match report.leaked_messages {
            Some(0) => LeakStatus::clean(),
            Some(repeats) if setup.online => LeakStatus::leaked(format!(
                "Repeats of earlier mail, as a live filter meets them: {}. This is not a score on \
                 new mail alone.",
                share(repeats)
            )),
            Some(leaked) => LeakStatus::leaked(format!(
                "A copy or near copy is in training for {}. This is not a score on new mail.",
                share(leaked)
            )),
            None => LeakStatus::unchecked(
                "Whether these messages leaked into training is unknown: spamlab audit can check.",
            ),
        }
    }

    pub(super) fn of_audit(audit: &Audit) -> LeakStatus {
        match audit.leaked_messages {
            Some(0) => LeakStatus::clean(),
            Some(leaked) => LeakStatus::leaked(format!(
                "A copy or near copy is in training for {}.",
                several(leaked, "test message")
            )),
            None => LeakStatus {
                word: "Not yet split",
                ..LeakStatus::unchecked(
                    "The findings say what could leak once this corpus is split.",
                )
            },
        }
    }

    pub(super) fn is_leaked(&self) -> bool {
        self.style == "leaked"
    }

    fn clean() -> LeakStatus {
        let reason = "No test message has a near copy in training.".to_owned();
        LeakStatus { style: "clean", word: "Held out", reason }
    }

    fn leaked(reason: String) -> LeakStatus {
        LeakStatus { style: "leaked", word: "LEAKED", reason }
    }

    fn unchecked(reason: &str) -> LeakStatus {
        LeakStatus { style: "unchecked", word: "Unchecked", reason: reason.to_owned() }
    }
}
