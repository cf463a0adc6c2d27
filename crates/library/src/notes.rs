use spamlab_advice::Advice;
use spamlab_ingest::{Account, Skip};
use spamlab_report::{Inspection, Unread};

/// What the user should be told about their input. A misread file shows here, so pass it on.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Notes {
    /// What was read, guessed and skipped: one entry, or one for each side of a given split.
    pub readings: Vec<Inspection>,
    /// What works, but is rarely what was meant.
    pub warnings: Vec<Advice>,
}

impl Notes {
    /// For a reading that kept `records`.
    pub(crate) fn of(account: &Account, records: usize) -> Notes {
        let unread =
            |skip: &Skip| Unread { place: skip.place.clone(), reason: skip.reason.clone() };
        let mut reading = Inspection::default();
        reading.seen = account.seen;
        reading.messages = records;
        reading.skipped = account.skipped.iter().map(unread).collect();
        reading.ignored = account.ignored.iter().map(unread).collect();
        reading.formats = account.formats.clone();
        reading.guesses = account.guesses.clone();
        reading.warnings = account.warnings.clone();
        Notes { readings: vec![reading], warnings: account.advice().to_vec() }
    }

    pub(crate) fn append(&mut self, later: Notes) {
        self.readings.extend(later.readings);
        self.warnings.extend(later.warnings);
    }
}
