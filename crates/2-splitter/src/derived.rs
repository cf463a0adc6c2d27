//! Datasets of altered messages, made without splitting the same text into words again.

use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;
use rayon::prelude::*;
use spamlab_common::Silent;
use spamlab_corpus::{Corpus, Message};
use spamlab_tokenizer::{WordSets, word_sets};

use crate::documents::{Documents, hashes};
use crate::{Dataset, Example, SplitError};

impl Dataset {
    /// A dataset of these rows. A row may be listed more than once.
    pub fn of_rows(&self, rows: &[usize]) -> Result<Dataset, SplitError> {
        self.derived(rows, |example| example.message.clone())
    }

    /// A dataset of `alter` applied to each of `rows`. A row may be listed more than once.
    /// Each keeps its template keys, so that mail from one template stays together.
    ///
    /// # Panics
    /// If `alter` changes the headers, or changes the text other than by putting lines before it.
    pub fn derived(
        &self,
        rows: &[usize],
        alter: impl FnMut(Example) -> Message,
    ) -> Result<Dataset, SplitError> {
        let corpus = Corpus::new(rows.iter().map(|&row| self.example(row)).map(alter).collect())?;
        let pairs = corpus.messages().iter().zip(rows);
        let lines: Vec<&str> =
            pairs.map(|(new, &row)| added_lines(&self.messages()[row], new)).collect();
        let documents = self.documents().with_lines(rows, &lines, hashes(corpus.messages()));
        Ok(Dataset::assemble(corpus, self.settings(), documents, Arc::new(Silent)))
    }
}

fn added_lines<'a>(old: &Message, new: &'a Message) -> &'a str {
    let lines = new.text.strip_suffix(&old.text).filter(|_| new.headers == old.headers);
    lines.filter(|lines| lines.is_empty() || lines.ends_with('\n')).expect("only lines are added")
}

impl Documents {
    /// These rows, each with the words of its `lines` too.
    fn with_lines(&self, rows: &[usize], lines: &[&str], hashes: Vec<u64>) -> Documents {
        let distinct = lines.iter().copied().unique().collect_vec();
        let places: HashMap<&str, usize> = distinct.iter().copied().zip(0..).collect();
        let added = word_sets(&distinct, self.rules, &|_| ());
        // Added words are in many messages, so they come first.
        let (vocabulary, ids) = self.vocabulary_of(rows, &added.vocabulary);
        let renumbered = |sets: &WordSets| {
            let merged = rows.par_iter().zip(lines).map(|(&row, lines)| {
                let mut set = added.words.get(places[lines]).to_vec();
                set.extend(sets.get(row).iter().map(|&id| ids[id as usize]));
                // Nearly in order already, which the stable sort is quickest at.
                set.sort();
                set
            });
            merged.collect::<Vec<_>>().into_iter().collect()
        };
        Documents {
            vocabulary,
            body: renumbered(&self.body),
            with_headers: self.with_headers.as_ref().map(renumbered),
            hashes,
            keys: rows.iter().map(|&row| self.keys_of(row)).collect(),
            rules: self.rules,
            others: Default::default(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use spamlab_tokenizer::WordId;

    use super::*;
    use crate::{Settings, Similarity};
    use spamlab_common::Random;

    #[test]
    fn it_is_the_dataset_that_the_altered_messages_would_make() {
        let mut random = Random::new(0, "derived");
        let pieces =
            ["win", "WIN ", "prize", "'s", " ", "\n", "-", "1.5", "$", "é", "中奖", "\u{200b}"];
        let mut text = || String::from_iter((0..6).map(|_| pieces[random.below(pieces.len())]));
        let message = |_| {
            let mut message = Message::new("", text()).labelled("ham");
            message.headers = text();
            message
        };
        let messages: Vec<Message> = (0..200).map(message).collect();
        let rows = Vec::from_iter((50..150).chain(60..70));
        let alter = |example: Example| {
            let mut message = example.message.clone().labelled(["a", "b"][example.row % 2]);
            let lines = ["", "A prize, flagged\n", "passed\nwin-\n"][example.row % 3];
            message.text.insert_str(0, lines);
            message
        };
        let contents = |dataset: &Dataset| {
            let spelled = |ids: &[WordId]| {
                BTreeSet::from_iter(ids.iter().map(|&id| dataset.vocabulary().word(id).to_owned()))
            };
            let content = |Example { row, query, class, hash, .. }: Example| {
                (row, spelled(query.words), spelled(dataset.body_words(row)), class, hash)
            };
            (dataset.vocabulary().count(), Vec::from_iter(dataset.all().examples().map(content)))
        };
        for headers in [false, true] {
            let settings = Settings { headers, similarity: Similarity::default() };
            let original = Dataset::new(Corpus::new(messages.clone()).unwrap(), settings);
            let derived = original.derived(&rows, alter).unwrap();
            let afresh = Dataset::new(Corpus::new(derived.messages().to_vec()).unwrap(), settings);
            assert_eq!(contents(&derived), contents(&afresh));
        }
    }
}
