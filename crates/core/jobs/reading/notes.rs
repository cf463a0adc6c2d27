use spamlab_common::{Advice, Setting, Syntax, Task, advice};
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
    /// Words all its advice in `syntax`.
    pub fn reword(&mut self, syntax: Syntax) {
        let reword = |advice: &mut Advice| advice.reword(syntax);
        self.warnings.iter_mut().for_each(reword);
        for Account { guesses, skipped, ignored, .. } in &mut self.readings {
            skipped
                .iter_mut()
                .chain(ignored)
                .map(|skip| &mut skip.reason)
                .chain(guesses)
                .for_each(reword);
        }
    }

    pub(crate) fn of(account: Account) -> Notes {
        Notes { warnings: account.warnings.clone(), readings: vec![account] }
    }

    /// Naming a split's folder, or both of its files, undoes the split.
    pub(crate) fn merged_split(&self, task: Task) -> Option<Advice> {
        let place = &self.readings[0].sides.as_ref()?.test_place;
        let remedy = match task {
            Task::Train => advice!["To keep the test mail unseen, name only the train file."],
            _ => advice![
                "To score that split, evaluate it with ",
                Setting::Train,
                " and ",
                Setting::Test,
                "."
            ],
        };
        let fact =
            format!("The sides of a split were read as one corpus: its test mail is in {place}. ");
        Some(advice![fact, remedy])
    }

    pub(crate) fn append(&mut self, more: Notes) {
        self.readings.extend(more.readings);
        self.warnings.extend(more.warnings);
    }

    pub(crate) fn guess(&mut self, phrase: impl Into<Advice>) {
        self.readings[0].guesses.push(phrase.into());
    }
}
