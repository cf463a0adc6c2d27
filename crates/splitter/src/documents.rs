//! Messages as word sets, and as the unlabelled queries that a predictor sees.

use std::borrow::Cow;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use spamlab_corpus::Message;
use spamlab_tokenizer::{Vocabulary, WordId, WordSets, visible, word_sets_of_version};
use xxhash_rust::xxh3::xxh3_64;

use crate::copies::Content;
use crate::{Progress, Seen};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Documents {
    pub(crate) vocabulary: Vocabulary,
    /// The words of subject and body, on which copies are judged.
    pub(crate) body: WordSets,
    /// Those and the words of the other headers, where a classifier is to see them.
    pub(crate) with_headers: Option<WordSets>,
    /// Of the text alone, so that a tie is never settled by a label or a place in a file.
    pub(crate) hashes: Vec<u64>,
    /// The version of the rules that made the words. The model file holds it in another place.
    #[serde(skip, default = "current_version")]
    pub(crate) tokenizer: u32,
}

fn current_version() -> u32 {
    spamlab_tokenizer::VERSION
}

impl Documents {
    pub(crate) fn new(
        messages: &[Message],
        headers: bool,
        tokenizer: u32,
        progress: &dyn Progress,
    ) -> Documents {
        let mut texts: Vec<&str> = messages.iter().map(|message| message.text.as_str()).collect();
        let hashes = hashes(messages);
        if headers {
            texts.extend(messages.iter().map(|message| message.headers.as_str()));
        }
        // Like reading, it comes before the real work, so a share of it done would mislead.
        progress.start("splitting into words", 0);
        let (vocabulary, sets) =
            word_sets_of_version(tokenizer, &texts, &|done| progress.advance(done));
        if !headers {
            return Documents { vocabulary, body: sets, with_headers: None, hashes, tokenizer };
        }
        let rows = 0..messages.len();
        let body = rows.clone().map(|row| sets.get(row).to_vec()).collect();
        let all = rows.map(|row| [sets.get(row), sets.get(messages.len() + row)].concat());
        Documents { vocabulary, body, with_headers: Some(all.collect()), hashes, tokenizer }
    }

    /// The word sets that a classifier sees.
    pub(crate) fn words(&self) -> &WordSets {
        self.with_headers.as_ref().unwrap_or(&self.body)
    }

    pub(crate) fn content(&self, row: usize) -> Content<'_> {
        Content::new(self.body.get(row), self.hashes[row])
    }

    /// By word, whether any of these rows has it.
    pub(crate) fn used_by(&self, rows: &[usize]) -> Vec<bool> {
        let mut used = vec![false; self.vocabulary.len()];
        rows.iter().flat_map(|&row| self.words().get(row)).for_each(|&id| used[id as usize] = true);
        used
    }

    /// These rows alone, with no trace of the others' words.
    pub(crate) fn only(&self, rows: &[usize]) -> Documents {
        let used = self.used_by(rows);
        let mut next = 0;
        let number = |&used: &bool| {
            next += WordId::from(used);
            next - WordId::from(used)
        };
        let ids: Vec<WordId> = used.iter().map(number).collect();
        let kept = self.vocabulary.iter().zip(&used).filter(|&(_, &used)| used);
        Documents {
            vocabulary: kept.map(|(word, _)| word).collect(),
            body: renumber(&self.body, rows, &ids),
            with_headers: self.with_headers.as_ref().map(|sets| renumber(sets, rows, &ids)),
            hashes: rows.iter().map(|&row| self.hashes[row]).collect(),
            tokenizer: self.tokenizer,
        }
    }

    /// These rows as if they had no words.
    pub(crate) fn blank(&self, rows: &[usize]) -> Documents {
        Documents {
            vocabulary: Vocabulary::default(),
            body: rows.iter().map(|_| Vec::new()).collect(),
            with_headers: None,
            hashes: rows.iter().map(|&row| self.hashes[row]).collect(),
            tokenizer: self.tokenizer,
        }
    }

    pub(crate) fn is_consistent(&self) -> bool {
        let known =
            |set: &[WordId]| set.last().is_none_or(|&id| (id as usize) < self.vocabulary.len());
        [&self.body, self.words()]
            .iter()
            .all(|sets| sets.len() == self.hashes.len() && sets.iter().all(known))
    }
}

pub(crate) fn hashes(messages: &[Message]) -> Vec<u64> {
    messages.par_iter().with_min_len(256).map(|message| xxh3_64(message.text.as_bytes())).collect()
}

pub(crate) fn renumber(sets: &WordSets, rows: &[usize], ids: &[WordId]) -> WordSets {
    rows.iter().map(|&row| sets.get(row).iter().map(|&id| ids[id as usize]).collect()).collect()
}

/// A message to classify. It has no label, so a predictor cannot look at one.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Query<'a> {
    /// Subject and body.
    pub text: &'a str,
    /// The other headers; empty unless the model reads them.
    pub headers: &'a str,
    /// Its distinct words in ascending order, numbered as in training. A word that training never
    /// met may have an id past the end of that vocabulary.
    pub words: &'a [WordId],
    own_words: &'a [WordId],
    own_vocabulary: &'a Vocabulary,
    tokenizer: u32,
}

impl<'a> Query<'a> {
    pub(crate) fn new(message: &'a Message, documents: &'a Documents, row: usize) -> Query<'a> {
        let words = documents.words().get(row);
        Query {
            text: &message.text,
            headers: if documents.with_headers.is_some() { &message.headers } else { "" },
            words,
            own_words: words,
            own_vocabulary: &documents.vocabulary,
            tokenizer: documents.tokenizer,
        }
    }

    /// The text that its words were made from: without invisible characters, unless the model is
    /// of tokenizer version 1.
    pub fn visible_text(&self) -> Cow<'a, str> {
        if self.tokenizer == 1 { self.text.into() } else { visible(self.text) }
    }

    /// Its distinct words as text, in no particular order.
    pub fn spelled(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let vocabulary = self.own_vocabulary;
        self.own_words.iter().map(|&id| vocabulary.word(id))
    }
}

/// Messages made ready for one model.
pub struct Queries<'a> {
    messages: &'a [Message],
    documents: &'a Documents,
    rows: Cow<'a, [usize]>,
    /// Their words in the model's numbering, where that is not their own.
    renumbered: Option<WordSets>,
    progress: &'a dyn Progress,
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
        let query = Query::new(&self.messages[row], self.documents, row);
        Query {
            words: self.renumbered.as_ref().map_or(query.words, |sets| sets.get(index)),
            ..query
        }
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
    /// For the model that has `seen`.
    pub fn new(
        messages: &'a [Message],
        seen: &'a Seen,
        progress: Option<&'a dyn Progress>,
    ) -> NewMail<'a> {
        let progress = progress.unwrap_or(&crate::progress::Silent);
        let documents = Arc::new(Documents::new(
            messages,
            seen.settings().headers,
            seen.tokenizer_version(),
            progress,
        ));
        NewMail { messages, documents, seen, progress }
    }

    /// For each message, the position of a near copy among those that the model saw.
    pub fn copies(&self) -> Vec<Option<usize>> {
        let rows = Vec::from_iter(0..self.messages.len());
        self.seen.copies_among(&self.documents, &rows, self.progress)
    }

    /// In the order of the messages.
    pub fn queries(&self) -> Queries<'_> {
        let rows = (0..self.messages.len()).collect();
        Queries::new(self.messages, &self.documents, rows, self.seen, self.progress)
    }
}
