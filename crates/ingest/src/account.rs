use serde::Serialize;

/// What was read, guessed and left out.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Account {
    /// The records kept plus the records skipped.
    pub seen: usize,
    pub skipped: Vec<Skip>,
    /// What is not a record at all: readmes, system files, a title above a table.
    pub ignored: Vec<Skip>,
    /// Such as "raw mail" or "CSV".
    pub formats: Vec<String>,
    /// Short phrases for a one-line summary, such as "labels from folder names".
    pub guesses: Vec<String>,
    /// What was seen, and what to try.
    pub warnings: Vec<String>,
}

/// Something left out, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Skip {
    pub place: String,
    pub reason: String,
}

impl Account {
    pub(crate) fn skip(&mut self, place: impl Into<String>, reason: impl Into<String>) {
        self.skipped.push(Skip { place: place.into(), reason: reason.into() });
    }

    pub(crate) fn ignore(&mut self, place: impl Into<String>, reason: impl Into<String>) {
        self.ignored.push(Skip { place: place.into(), reason: reason.into() });
    }

    pub(crate) fn format(&mut self, name: &str) {
        note(&mut self.formats, name);
    }

    pub(crate) fn guess(&mut self, phrase: &str) {
        note(&mut self.guesses, phrase);
    }

    pub(crate) fn warn(&mut self, warning: &str) {
        note(&mut self.warnings, warning);
    }

    pub(crate) fn append(&mut self, later: Account) {
        self.skipped.extend(later.skipped);
        self.ignored.extend(later.ignored);
        later.formats.iter().for_each(|name| self.format(name));
        later.guesses.iter().for_each(|phrase| self.guess(phrase));
        later.warnings.iter().for_each(|warning| self.warn(warning));
    }
}

fn note(notes: &mut Vec<String>, new: &str) {
    if !notes.iter().any(|old| old == new) {
        notes.push(new.to_owned());
    }
}
