//! Messages without their labels, numbered in one model's vocabulary.

use std::sync::Arc;

use spamlab_common::{Progress, Silent};
use spamlab_corpus::{Message, ReadingKind};
use spamlab_tokenizer::WordSets;

use crate::copies::first_copies;
use crate::documents::{Documents, OtherDocuments, renumber};
use crate::{Query, Seen};

/// Mail that need not have labels, split into words the way a model's training mail was.
pub struct NewMail<'a> {
    pub(crate) messages: &'a [Message],
    pub(crate) documents: Arc<Documents>,
    /// Which of the messages it consists of.
    pub(crate) rows: Arc<[usize]>,
    pub(crate) seen: &'a Seen,
    pub(crate) progress: &'a dyn Progress,
}

impl<'a> NewMail<'a> {
    /// For a model trained on `seen`.
    pub fn new(
        messages: &'a [Message],
        seen: &'a Seen,
        progress: Option<&'a dyn Progress>,
    ) -> NewMail<'a> {
        let progress = progress.unwrap_or(&Silent);
        let documents =
            Documents::new(messages, seen.settings().headers, seen.text_rules(), progress);
        NewMail {
            messages,
            documents: documents.into(),
            rows: (0..messages.len()).collect(),
            seen,
            progress,
        }
    }

    /// In the order of the messages.
    pub fn queries(self) -> Queries<'a> {
        Queries { renumbered: self.renumbered(self.documents.words()), mail: self }
    }

    /// For each message, the position in training of a near copy of its text.
    pub(crate) fn copies_of_texts(&self) -> Vec<Option<usize>> {
        let renumbered = self.renumbered(&self.documents.body);
        let mut queries = self.documents.contents(&self.rows);
        for (query, words) in queries.iter_mut().zip(renumbered.iter().flat_map(WordSets::iter)) {
            query.words = words;
        }
        let stored = self.seen.documents.contents(&self.seen.rows);
        first_copies(&stored, &queries, self.seen.settings().similarity, |_, _| true, self.progress)
    }

    /// Its rows of `sets` in the model's numbering. `None` if the two numberings are the same.
    fn renumbered(&self, sets: &WordSets) -> Option<WordSets> {
        if Arc::ptr_eq(&self.documents, &self.seen.documents) {
            return None;
        }
        Some(renumber(sets, &self.rows, &self.documents.vocabulary.ids_in(self.seen.vocabulary())))
    }
}

/// Unlabelled messages, with their words numbered as one model expects.
pub struct Queries<'a> {
    mail: NewMail<'a>,
    /// Their words in the model's numbering. `None` if the two numberings are the same.
    renumbered: Option<WordSets>,
}

/// The other readings of some [`Queries`].
pub struct OtherQueries<'a> {
    /// In the order of the queries that they are readings of.
    pub queries: Queries<'a>,
    /// For each, the index of that query, and the kind of reading.
    pub owners: Vec<(usize, ReadingKind)>,
}

impl Queries<'_> {
    /// How many messages there are.
    pub fn count(&self) -> usize {
        self.mail.rows.len()
    }

    /// The message at `index`.
    pub fn get(&self, index: usize) -> Query<'_> {
        let row = self.mail.rows[index];
        let mut query = Query::new(&self.mail.messages[row], &self.mail.documents, row);
        query.words = self.renumbered.as_ref().map_or(query.words, |sets| sets.get(index));
        query
    }

    /// The readings of these messages that differ from their texts, for the same model.
    pub fn other_readings(&self) -> OtherQueries<'_> {
        let OtherDocuments { readings, documents, ids_in_texts } =
            self.mail.documents.others(self.mail.messages);
        let mut rows = Vec::new();
        let mut owners = Vec::new();
        for (index, &row) in self.mail.rows.iter().enumerate() {
            for at in readings.belonging_to(row) {
                rows.push(at);
                owners.push((index, readings.owners[at].1));
            }
        }
        let mail = NewMail {
            messages: &readings.messages,
            documents: documents.clone(),
            rows: rows.into(),
            seen: self.mail.seen,
            progress: &Silent,
        };
        // Matching two vocabularies is slow, and is not needed if the texts have the model's own.
        let queries = if self.renumbered.is_none() || owners.is_empty() {
            Queries {
                renumbered: Some(renumber(documents.words(), &mail.rows, ids_in_texts)),
                mail,
            }
        } else {
            mail.queries()
        };
        OtherQueries { queries, owners }
    }

    /// Where long work on them is reported.
    pub fn progress(&self) -> &dyn Progress {
        self.mail.progress
    }
}
