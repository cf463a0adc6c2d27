//! Labelled mail that is ready to be split, learned and scored.

use itertools::Itertools;
use spamlab_common::{Advice, Advise, Step, Task, advice};
use spamlab_corpus::{Corpus, Label};
use spamlab_ingest::{Source, Tags};
use spamlab_leakage::NO_LABEL;
use spamlab_splitter::{Dataset, Split};

use super::builtin::resolved;
use super::folder_names::{self, Aliases};
use super::messages::Reader;
use super::strays;
use crate::{Access, Error, Messages, Notes, Options, Result};

/// Labelled mail, split into words: a corpus, or both sides of a split that was given.
pub struct Mail {
    dataset: Dataset,
    notes: Notes,
    /// Where the corpus, or the training side, came from.
    sources: Vec<Source>,
    /// Where the test side came from, if it was named apart.
    test: Option<Vec<Source>>,
    split: Option<Split>,
    /// Why the test side has no labels, if it has none.
    unlabelled: Option<Advice>,
    aliases: Aliases,
    /// The positions, among the messages that were read, of those that were set aside.
    strays: Vec<usize>,
    /// How it was read.
    options: Options,
    purpose: Purpose,
}

/// What mail is read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The only message with its label is set aside, since it cannot be both learned and tested.
    Scoring,
    /// As for scoring, and headers are read even if no classifier is to see them.
    Auditing,
    /// An earlier filter's tags stay on, since the tool whose score is reviewed saw them.
    Reviewing,
    /// No message is set aside.
    KeepingAll,
    /// To score a saved model: no message is set aside, and one label is enough.
    Testing,
}

/// Also returns why it has no labels, if it has none.
fn read_test_side(mut reader: Reader, test: &[Source]) -> Result<(Messages, Option<Advice>)> {
    reader.read(test).map(|labelled| (labelled, None)).or_else(|error| {
        let sources = test.iter().map(|one| one.clone().labelled(NO_LABEL)).collect_vec();
        reader.settings.label_column = None;
        let Ok(mut side) = reader.read(&sources) else { return Err(error) };
        side.notes.readings[0].labels.clear();
        Ok((side, Some(error.advice())))
    })
}

impl Mail {
    /// As [`crate::read`] or, with `test`, as [`crate::read_split`], for any purpose.
    pub fn read(
        purpose: Purpose,
        sources: impl IntoIterator<Item: Into<Source>>,
        test: Option<Vec<Source>>,
        options: &Options,
    ) -> Result<Mail> {
        let (sources, mut reader) = (resolved(sources), Reader::new(options));
        reader.settings.headers |= purpose == Purpose::Auditing;
        if purpose == Purpose::Reviewing {
            reader.settings.tags = Tags::Kept;
        }
        let mut messages = reader.read(&sources)?;
        let test = test.map(resolved);
        let test_side = match &test {
            Some(test) => Some(read_test_side(reader, test)?),
            None if purpose == Purpose::Auditing => {
                messages.take_test_side().map(|side| (side, None))
            }
            None => None,
        };
        let Some((mut test_messages, unlabelled)) = test_side else {
            let strays = if matches!(purpose, Purpose::KeepingAll | Purpose::Testing) {
                Vec::new()
            } else {
                strays::set_aside(&mut messages)
            };
            folder_names::hide(&mut [&mut messages], options);
            return Ok(Mail { strays, ..Mail::of(purpose, messages, sources, options)? });
        };

        let aliases = folder_names::hide(&mut [&mut messages, &mut test_messages], options);
        let (train_corpus, mut notes) = messages.into_corpus(&sources)?;
        let (test_corpus, test_notes) =
            test_messages.into_corpus(test.as_deref().unwrap_or_default())?;
        notes.append(test_notes);
        if unlabelled.is_none() {
            notes.warnings.extend(no_label_in_common(&train_corpus, &test_corpus));
        }
        let split =
            Split::given(train_corpus, test_corpus, options.settings(), options.progress.clone())?;
        Ok(Mail {
            dataset: split.dataset().clone(),
            notes,
            sources,
            test,
            split: Some(split),
            unlabelled,
            aliases,
            strays: Vec::new(),
            options: options.clone(),
            purpose,
        })
    }
    /// All the messages, with their words and their groups of near copies.
    pub fn dataset(&self) -> &Dataset {
        &self.dataset
    }

    /// Whether it is the teaching corpus and nothing else.
    pub fn is_builtin(&self) -> bool {
        self.dataset.corpus().origin().is_builtin
    }

    /// Whether a lesson or a challenge must not hand out its text.
    pub fn is_private(&self, options: &Options) -> bool {
        self.dataset.corpus().origin().is_mailbox && !options.allow_private
    }

    /// Who may read what is made from it.
    pub fn access(&self) -> Access {
        Access::to(self.dataset.corpus().origin())
    }

    /// For each message of the dataset, its position among those that were read.
    pub fn positions(&self) -> impl Iterator<Item = usize> {
        (0..)
            .filter(|row| self.strays.binary_search(row).is_err())
            .take(self.dataset.messages().len())
    }

    /// `task` on this mail, with the settings that read it the same way again.
    pub fn step(&self, task: Task) -> Step {
        let labelled_test = self.test.iter().flatten().filter(|_| self.unlabelled.is_none());
        Step::new(task).on(&self.sources).on(labelled_test).with(self.options.reading_choices())
    }

    /// What was read, and the warnings that concern doing `task` with it.
    pub fn notes(&self, task: Task) -> Notes {
        let mut notes = self.notes.clone();
        if self.split.is_none() && self.purpose != Purpose::Testing {
            notes
                .warnings
                .extend(self.one_label().into_iter().chain(self.notes.merged_split(task)));
        }
        if let Some(why) = &self.unlabelled
            && task == Task::Audit
        {
            let consequence =
                "The test side was read without labels, so only the training side's are checked. ";
            notes.warnings.push(advice![consequence, why.clone()]);
        }
        notes
    }

    pub(crate) fn given_split(&self) -> Option<&Split> {
        self.split.as_ref()
    }

    /// What a label of a given split is called here: see [`Options::redact`].
    pub(crate) fn alias(&self, label: &Label) -> Label {
        self.aliases.get(label).unwrap_or(label).clone()
    }

    pub(crate) fn require_test_labels(&self) -> Result<()> {
        self.unlabelled.clone().map_or(Ok(()), |why| Err(Error::input(why)))
    }

    /// Completes the command that `error` suggests with this mail, so that it can be pasted.
    pub(crate) fn with_rerun_command(&self, error: impl Into<Error>) -> Error {
        let mut error = error.into();
        error.advice.complete_from(&self.step(Task::Split));
        error
    }

    /// The same mail read again, if its headers were left unread or its sides were merged.
    pub(crate) fn for_audit(&self) -> Result<Option<Mail>> {
        let is_merged_split =
            self.given_split().is_none() && self.notes.readings[0].sides.is_some();
        if self.options.headers && !is_merged_split || self.purpose == Purpose::Auditing {
            return Ok(None);
        }
        self.read_again(Purpose::Auditing, &self.options).map(Some)
    }

    /// The same mail read again, if an earlier filter's tags were taken off it.
    pub(crate) fn with_tags(&self) -> Result<Option<Mail>> {
        let had_tags = self.notes.readings.iter().any(|reading| reading.had_tags);
        had_tags.then(|| self.read_again(Purpose::Reviewing, &self.options)).transpose()
    }

    /// The same mail read again, if it has labels that may be the names of private folders.
    pub(crate) fn with_folders_hidden(&self) -> Result<Option<Mail>> {
        let has_names =
            !self.options.redact && !self.dataset.labels().iter().all(Label::is_spam_or_ham);
        let options = Options { redact: true, ..self.options.clone() };
        has_names.then(|| self.read_again(self.purpose, &options)).transpose()
    }

    fn read_again(&self, purpose: Purpose, options: &Options) -> Result<Mail> {
        Mail::read(purpose, self.sources.clone(), self.test.clone(), options)
    }

    pub(crate) fn of(
        purpose: Purpose,
        messages: Messages,
        sources: Vec<Source>,
        options: &Options,
    ) -> Result<Mail> {
        let (corpus, notes) = messages.into_corpus(&sources)?;
        let dataset = match options.progress.clone() {
            Some(progress) => Dataset::with_progress(corpus, options.settings(), progress),
            None => Dataset::new(corpus, options.settings()),
        };
        Ok(Mail {
            dataset,
            notes,
            sources,
            test: None,
            split: None,
            unlabelled: None,
            aliases: Aliases::new(),
            strays: Vec::new(),
            options: options.clone(),
            purpose,
        })
    }

    fn one_label(&self) -> Option<Advice> {
        let [only] = self.dataset.labels() else { return None };
        Some(advice![
            format!("Every message is \"{only}\", so a model can say nothing else. "),
            "Add other mail with ",
            Advice::labelled("LABEL", "PATH"),
            ".",
        ])
    }
}

fn no_label_in_common(train: &Corpus, test: &Corpus) -> Option<Advice> {
    let is_shared = |label| train.labels().contains(label);
    (!test.labels().iter().any(is_shared)).then(|| {
        advice![format!(
            "The sides have no label in common: training has \"{}\" and test has \"{}\". If they \
             are spelled differently, rename them in one side's files first.",
            train.labels()[0],
            test.labels()[0]
        )]
    })
}
