//! One message with its label (for a learner) and without it (for a predictor).

use std::borrow::Cow;

use spamlab_common::TextRules;
use spamlab_corpus::{Column, Message};
use spamlab_tokenizer::{Vocabulary, WordId, as_read};

use crate::documents::Documents;

/// A labelled message.
#[derive(Clone, Copy, Debug)]
pub struct Example<'a> {
    /// Its position in the dataset.
    pub row: usize,
    /// The message as it was read.
    pub message: &'a Message,
    /// What a predictor would see of it.
    pub query: Query<'a>,
    /// Its label's position in the dataset's labels.
    pub class: usize,
    /// A hash of its text alone.
    pub hash: u64,
}

/// A message to classify. It has no label, so a predictor cannot look at one.
#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    /// Subject and body.
    pub text: &'a str,
    /// The other headers; empty unless the model reads them.
    pub headers: &'a str,
    /// The other columns of its table. A learner that looks at them must say so, with
    /// `Learner::columns_read`.
    pub columns: &'a [Column],
    /// Its distinct words in ascending order, numbered as in training. A word that training never
    /// met may have an id past the end of that vocabulary.
    pub words: &'a [WordId],
    /// The same words as its own mail numbers them, and the vocabulary of that mail.
    source_words: &'a [WordId],
    source_vocabulary: &'a Vocabulary,
    rules: TextRules,
}

impl<'a> Query<'a> {
    pub(crate) fn new(message: &'a Message, documents: &'a Documents, row: usize) -> Query<'a> {
        let words = documents.words().get(row);
        Query {
            text: &message.text,
            headers: if documents.with_headers.is_some() { &message.headers } else { "" },
            columns: &message.columns,
            words,
            source_words: words,
            source_vocabulary: &documents.vocabulary,
            rules: documents.rules,
        }
    }

    /// The text that its words were made from. Except for old models, its disguises are undone.
    pub fn visible_text(&self) -> Cow<'a, str> {
        as_read(self.text, self.rules)
    }

    /// The rules that made its words.
    pub fn text_rules(&self) -> TextRules {
        self.rules
    }

    /// Its distinct words as text, in no particular order.
    pub fn spelled(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let vocabulary = self.source_vocabulary;
        self.source_words.iter().map(|&id| vocabulary.word(id))
    }
}
