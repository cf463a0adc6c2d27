//! Messages as word sets.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use spamlab_common::{Progress, Silent, TextRules};
use spamlab_corpus::{Message, OtherReadings};
use spamlab_tokenizer::{Tokenised, Vocabulary, WordId, WordSets, word_sets};
use xxhash_rust::xxh3::xxh3_64;

use crate::copies::{MessageContent, TemplateKeys};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Documents {
    pub(crate) vocabulary: Vocabulary,
    /// The words of subject and body, on which copies are judged.
    pub(crate) body: WordSets,
    /// Those and the words of the other headers, where a classifier is to see them.
    pub(crate) with_headers: Option<WordSets>,
    /// Each text's hash. It covers the text alone, so no tie is settled by a label or by file
    /// order.
    pub(crate) hashes: Vec<u64>,
    /// Empty under rules that find no templates. The model file stores them separately.
    #[serde(skip)]
    pub(crate) keys: Vec<TemplateKeys>,
    /// The rules that made the words, likewise.
    #[serde(skip)]
    pub(crate) rules: TextRules,
    #[serde(skip)]
    pub(crate) others: OnceLock<OtherDocuments>,
}

/// The messages' other readings as word sets. They have a vocabulary of their own, since no model
/// learns from them.
pub(crate) struct OtherDocuments {
    pub(crate) readings: OtherReadings,
    pub(crate) documents: Arc<Documents>,
    /// For each of their words, its id among the words of the messages' texts.
    pub(crate) ids_in_texts: Vec<WordId>,
}

impl Documents {
    pub(crate) fn new(
        messages: &[Message],
        headers: bool,
        rules: TextRules,
        progress: &dyn Progress,
    ) -> Documents {
        let mut texts: Vec<&str> = messages.iter().map(|message| message.text.as_str()).collect();
        let hashes = hashes(messages);
        if headers {
            texts.extend(messages.iter().map(|message| message.headers.as_str()));
        }
        progress.start("splitting into words", texts.len() as u64);
        let tokenised = word_sets(&texts, rules, &|done| progress.advance(done));
        let keys = if rules.finds_templates() {
            TemplateKeys::of_all(messages, &tokenised)
        } else {
            Vec::new()
        };
        let Tokenised { vocabulary, words: sets, .. } = tokenised;
        let (body, with_headers) = if headers {
            let rows = 0..messages.len();
            let body = rows.clone().map(|row| sets.get(row).to_vec()).collect();
            let all = rows.map(|row| [sets.get(row), sets.get(messages.len() + row)].concat());
            (body, Some(all.collect()))
        } else {
            (sets, None)
        };
        Documents { vocabulary, body, with_headers, hashes, keys, rules, others: OnceLock::new() }
    }

    /// `messages` are those that these were made from. Many models may ask, so it is made once.
    pub(crate) fn others(&self, messages: &[Message]) -> &OtherDocuments {
        made_once(&self.others, || {
            let readings = OtherReadings::of(messages);
            let documents = Documents::new(
                &readings.messages,
                self.with_headers.is_some(),
                self.rules,
                &Silent,
            );
            let ids_in_texts = documents.vocabulary.ids_in(&self.vocabulary);
            OtherDocuments { readings, documents: documents.into(), ids_in_texts }
        })
    }

    /// The word sets that a classifier sees.
    pub(crate) fn words(&self) -> &WordSets {
        self.with_headers.as_ref().unwrap_or(&self.body)
    }

    pub(crate) fn content(&self, row: usize) -> MessageContent<'_> {
        let words = self.body.get(row);
        let text_hash = if words.is_empty() { self.hashes[row] } else { 0 };
        MessageContent { words, keys: self.keys_of(row), text_hash }
    }

    pub(crate) fn contents(&self, rows: &[usize]) -> Vec<MessageContent<'_>> {
        rows.iter().map(|&row| self.content(row)).collect()
    }

    pub(crate) fn keys_of(&self, row: usize) -> TemplateKeys {
        self.keys.get(row).copied().unwrap_or_default()
    }

    /// A vocabulary of the words in `first`, and then of the others that these rows have. With it
    /// comes the new id of each old word that it has.
    pub(crate) fn vocabulary_of(
        &self,
        rows: &[usize],
        first: &Vocabulary,
    ) -> (Vocabulary, Vec<WordId>) {
        let mut is_used = vec![false; self.vocabulary.count()];
        rows.iter()
            .flat_map(|&row| self.words().get(row))
            .for_each(|&id| is_used[id as usize] = true);
        let first_ids: HashMap<&str, WordId> = first.iter().zip(0..).collect();
        let mut vocabulary = first.clone();
        let mut ids = vec![0; is_used.len()];
        for (old, word) in self.vocabulary.iter().enumerate() {
            if is_used[old] {
                ids[old] = first_ids.get(word).copied().unwrap_or_else(|| vocabulary.push(word));
            }
        }
        (vocabulary, ids)
    }

    /// For the model file: these rows alone, with no trace of the others' words.
    pub(crate) fn only(&self, rows: &[usize]) -> Documents {
        let (vocabulary, ids) = self.vocabulary_of(rows, &Vocabulary::default());
        Documents {
            vocabulary,
            body: renumber(&self.body, rows, &ids),
            with_headers: self.with_headers.as_ref().map(|sets| renumber(sets, rows, &ids)),
            ..self.blank(rows)
        }
    }

    /// These rows with their hashes, and no words.
    pub(crate) fn blank(&self, rows: &[usize]) -> Documents {
        Documents {
            body: rows.iter().map(|_| Vec::new()).collect(),
            hashes: rows.iter().map(|&row| self.hashes[row]).collect(),
            rules: self.rules,
            ..Documents::default()
        }
    }

    pub(crate) fn is_consistent(&self) -> bool {
        let known =
            |set: &[WordId]| set.last().is_none_or(|&id| (id as usize) < self.vocabulary.count());
        [&self.body, self.words()]
            .iter()
            .all(|sets| sets.count() == self.hashes.len() && sets.iter().all(known))
    }
}

/// Not `get_or_init` alone: a thread that waits for parallel work inside `make` may be given a job
/// that asks for the same value, and would deadlock.
pub(crate) fn made_once<T>(cell: &OnceLock<T>, make: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let made = make();
        cell.get_or_init(|| made)
    })
}

pub(crate) fn hashes(messages: &[Message]) -> Vec<u64> {
    messages.par_iter().with_min_len(256).map(|message| xxh3_64(message.text.as_bytes())).collect()
}

pub(crate) fn renumber(sets: &WordSets, rows: &[usize], ids: &[WordId]) -> WordSets {
    rows.iter().map(|&row| sets.get(row).iter().map(|&id| ids[id as usize]).collect()).collect()
}
