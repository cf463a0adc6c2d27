//! Messages without their labels, numbered in one model's vocabulary.

use std::borrow::Cow;
use std::sync::Arc;

use spamlab_common::{Progress, Silent};
use spamlab_corpus::{Message, ReadingKind};
use spamlab_tokenizer::WordSets;

use crate::documents::{Documents, OtherDocuments, renumber};
use crate::{Query, Seen, earlier_readers};

/// Unlabelled messages, with their words numbered as one model expects.
pub struct Queries<'a> {
    messages: &'a [Message],
    documents: &'a Documents,
    rows: Cow<'a, [usize]>,
    /// Their words in the model's numbering. `None` if the two numberings are the same.
    renumbered: Option<WordSets>,
    progress: &'a dyn Progress,
}

/// The other readings of some [`Queries`].
pub struct OtherQueries<'a> {
    /// In the order of the queries that they are readings of.
    pub queries: Queries<'a>,
    /// For each, the index of that query, and the kind of reading.
    pub owners: Vec<(usize, ReadingKind)>,
}

impl<'a> Queries<'a> {
    pub(crate) fn new(
        messages: &'a [Message],
        documents: &'a Arc<Documents>,
        rows: Cow<'a, [usize]>,
        seen: &Seen,
        progress: &'a dyn Progress,
    ) -> Queries<'a> {
        let renumbered =
            seen.numbering(documents).map(|ids| renumber(documents.words(), &rows, &ids));
        Queries { messages, documents, rows, renumbered, progress }
    }

    /// How many messages there are.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The message at `index`.
    pub fn get(&self, index: usize) -> Query<'_> {
        let row = self.rows[index];
        let mut query = Query::new(&self.messages[row], self.documents, row);
        query.words = self.renumbered.as_ref().map_or(query.words, |sets| sets.get(index));
        query
    }

    /// The readings of these messages that differ from their texts, for the same model.
    pub fn other_readings(&self, seen: &Seen) -> OtherQueries<'a> {
        let OtherDocuments { readings, documents, ids_in_texts } =
            self.documents.others(self.messages);
        let (mut rows, mut owners) = (Vec::new(), Vec::new());
        for (index, &row) in self.rows.iter().enumerate() {
            for at in readings.belonging_to(row) {
                rows.push(at);
                owners.push((index, readings.owners[at].1));
            }
        }
        let renumbered = match self.renumbered {
            None => renumber(documents.words(), &rows, ids_in_texts),
            Some(_) if rows.is_empty() => WordSets::default(),
            Some(_) => {
                renumber(documents.words(), &rows, &documents.vocabulary.ids_in(seen.vocabulary()))
            }
        };
        let queries = Queries {
            messages: &readings.messages,
            documents,
            rows: rows.into(),
            renumbered: Some(renumbered),
            progress: &Silent,
        };
        OtherQueries { queries, owners }
    }

    /// Where long work on them is reported.
    pub fn progress(&self) -> &dyn Progress {
        self.progress
    }
}

/// Mail that need not have labels, split into words the way a model's training mail was.
pub struct NewMail<'a> {
    messages: &'a [Message],
    documents: Arc<Documents>,
    seen: &'a Seen,
    progress: &'a dyn Progress,
}

impl<'a> NewMail<'a> {
    /// For a model trained on `seen`.
    pub fn new(
        messages: &'a [Message],
        seen: &'a Seen,
        progress: Option<&'a dyn Progress>,
    ) -> NewMail<'a> {
        let progress = progress.unwrap_or(&Silent);
        let (headers, rules) = (seen.settings().headers, seen.text_rules());
        let documents = Arc::new(Documents::new(messages, headers, rules, progress));
        NewMail { messages, documents, seen, progress }
    }

    /// For each message, the position of a near copy among those that the model saw.
    pub fn copies(&self) -> Vec<Option<usize>> {
        let rows = Vec::from_iter(0..self.messages.len());
        let copies = self.seen.copies_among(&self.documents, &rows, self.progress);
        earlier_readers::complete(copies, self.messages.iter(), self.seen)
    }

    /// In the order of the messages.
    pub fn queries(&self) -> Queries<'_> {
        let rows = (0..self.messages.len()).collect();
        Queries::new(self.messages, &self.documents, rows, self.seen, self.progress)
    }
}
