use spamlab_advice::Advice;
use spamlab_ingest::Account;

/// What the user should be told about their input. A misread file shows here, so pass it on.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    /// What was read, guessed and skipped: one entry, or one for each side of a given split.
    pub readings: Vec<Account>,
    /// What works, but is rarely what was meant.
    pub warnings: Vec<Advice>,
}

impl Notes {
    pub(crate) fn of(account: Account) -> Notes {
        Notes { warnings: account.warnings.clone(), readings: vec![account] }
    }

    pub(crate) fn guess(&mut self, phrase: String) {
        self.readings[0].guesses.push(phrase);
    }
}
