use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use spamlab_common::{Progress, Silent, TextRules};
use spamlab_corpus::{Corpus, Date, Label, Message};
use spamlab_tokenizer::{Vocabulary, WordId, shared_words};

use crate::documents::{Documents, made_once};
use crate::{Example, Groups, Pairs, Query, Similarity, SplitError, families};

/// How messages are compared. A model keeps these and applies them to new mail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// Whether classifiers also see the words of the other headers.
    pub headers: bool,
    /// The minimum similarity of near copies.
    pub similarity: Similarity,
}

/// A corpus split into words, once. A *row* is a position in the corpus. Cloning is cheap.
#[derive(Clone)]
pub struct Dataset(Arc<Shared>);

struct Shared {
    corpus: Corpus,
    settings: Settings,
    documents: Arc<Documents>,
    /// The same under each earlier set of rules, made only if an old model asks for it.
    old_documents: [OnceLock<Arc<Documents>>; TextRules::ALL.len() - 1],
    content_order: Arc<[usize]>,
    groups: OnceLock<Groups>,
    families: OnceLock<Groups>,
    dates: OnceLock<Vec<Option<Date>>>,
    progress: Arc<dyn Progress>,
}

impl Dataset {
    /// Splits every message into words.
    pub fn new(corpus: Corpus, settings: Settings) -> Dataset {
        Dataset::with_progress(corpus, settings, Arc::new(Silent))
    }

    /// Likewise, for labelled messages that are not yet a corpus.
    pub fn of(messages: Vec<Message>, settings: Settings) -> Result<Dataset, SplitError> {
        Ok(Dataset::new(Corpus::new(messages)?, settings))
    }

    /// Reports this and all later long work on the dataset to `progress`.
    pub fn with_progress(
        corpus: Corpus,
        settings: Settings,
        progress: Arc<dyn Progress>,
    ) -> Dataset {
        let documents =
            Documents::new(corpus.messages(), settings.headers, TextRules::default(), &*progress);
        Dataset::assemble(corpus, settings, documents, progress)
    }

    pub(crate) fn assemble(
        corpus: Corpus,
        settings: Settings,
        documents: Documents,
        progress: Arc<dyn Progress>,
    ) -> Dataset {
        let content_order = content_order(&corpus, &documents.hashes);
        Dataset(Arc::new(Shared {
            corpus,
            settings,
            documents: Arc::new(documents),
            old_documents: Default::default(),
            content_order,
            groups: OnceLock::new(),
            families: OnceLock::new(),
            dates: OnceLock::new(),
            progress,
        }))
    }

    /// The messages and their labels.
    pub fn corpus(&self) -> &Corpus {
        &self.0.corpus
    }

    /// The messages, indexed by row.
    pub fn messages(&self) -> &[Message] {
        self.corpus().messages()
    }

    /// How many messages it has. That is never 0.
    pub fn size(&self) -> usize {
        self.messages().len()
    }

    /// The distinct labels. A class is a position in this list.
    pub fn labels(&self) -> &[Label] {
        self.corpus().labels()
    }

    /// How its messages are compared.
    pub fn settings(&self) -> Settings {
        self.0.settings
    }

    /// Every word of every message.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.0.documents.vocabulary
    }

    /// Where long work on it is reported.
    pub fn progress(&self) -> &dyn Progress {
        &*self.0.progress
    }

    /// The position of a row's label among the labels.
    #[inline]
    pub fn class(&self, row: usize) -> usize {
        self.corpus().classes()[row]
    }

    /// How many of these rows have each of the labels.
    pub fn label_counts(&self, rows: &[usize]) -> Vec<usize> {
        let mut counts = vec![0; self.labels().len()];
        for &row in rows {
            counts[self.class(row)] += 1;
        }
        counts
    }

    /// The label with the fewest messages.
    pub fn rarest_class(&self) -> usize {
        self.all().to_seen().classes_by_frequency().pop().unwrap_or(0)
    }

    /// A quick test of whether a row is one of `rows`.
    pub fn is_among(&self, rows: &[usize]) -> impl Fn(usize) -> bool + use<> {
        let mut is_listed = vec![false; self.size()];
        for &row in rows {
            is_listed[row] = true;
        }
        move |row| is_listed[row]
    }

    /// The first of `rows` in each class, up to the quota of that class.
    pub fn within_quotas(&self, mut rows: Vec<usize>, quotas: &[usize]) -> Vec<usize> {
        let mut counts = vec![0; quotas.len()];
        rows.retain(|&row| {
            let class = self.class(row);
            counts[class] += 1;
            counts[class] <= quotas[class]
        });
        rows
    }

    /// The message at `row`, with its words and its class.
    pub fn example(&self, row: usize) -> Example<'_> {
        let message = &self.messages()[row];
        let query = Query::new(message, &self.0.documents, row);
        Example { row, message, query, class: self.class(row), hash: self.0.documents.hashes[row] }
    }

    /// The words of a row's subject and body, on which copies are judged.
    pub fn body_words(&self, row: usize) -> &[WordId] {
        self.0.documents.body.get(row)
    }

    /// The Jaccard similarity of two rows, as near copies are judged.
    pub fn similarity(&self, a: usize, b: usize) -> f64 {
        let first = self.documents().content(a);
        let second = self.documents().content(b);
        let shared = shared_words(first.words, second.words);
        match first.words.len() + second.words.len() - shared {
            0 => f64::from(first == second),
            either => shared as f64 / either as f64,
        }
    }

    /// Every row, in an order that depends on content alone.
    pub(crate) fn content_order(&self) -> &Arc<[usize]> {
        &self.0.content_order
    }

    /// The groups of near copies, found on first use.
    pub fn groups(&self) -> &Groups {
        made_once(&self.0.groups, || {
            let rows = self.content_order();
            Groups::find(
                &self.documents().contents(rows),
                rows,
                self.settings().similarity,
                self.progress(),
            )
        })
    }

    /// The families of near copies and relatives, found on first use.
    pub fn families(&self) -> &Groups {
        made_once(&self.0.families, || {
            let words_of = |row| self.body_words(row);
            let rows = self.content_order();
            families::find(self.groups(), rows, words_of, self.vocabulary(), self.progress())
        })
    }

    /// The family of each of `rows`.
    pub fn families_of(&self, rows: &[usize]) -> Vec<usize> {
        let families = self.families();
        rows.iter().map(|&row| families.of(row)).collect()
    }

    /// The rows of each family, in an order that depends on content alone.
    pub fn rows_by_family(&self) -> Vec<Vec<usize>> {
        let families = self.families();
        let mut members = vec![Vec::new(); families.count()];
        for &row in self.content_order().iter() {
            members[families.of(row)].push(row);
        }
        members
    }

    /// Every pair of near copies.
    pub fn pairs(&self) -> Pairs<'_> {
        let with_copies = self.content_order().iter().filter(|&&row| self.groups().has_copies(row));
        let rows = &with_copies.copied().collect_vec();
        Pairs::new(
            &self.documents().contents(rows),
            rows,
            self.settings().similarity,
            self.progress(),
        )
    }

    /// Each row's date, where it has a plausible one.
    pub fn dates(&self) -> &[Option<Date>] {
        self.0.dates.get_or_init(|| crate::dates::plausible(self.messages()))
    }

    pub(crate) fn documents(&self) -> &Arc<Documents> {
        &self.0.documents
    }

    /// The word sets under `rules`, which may be those of an old model.
    pub(crate) fn documents_by(&self, rules: TextRules) -> &Arc<Documents> {
        let Some(old) = self.0.old_documents.get(rules as usize - 1) else {
            return self.documents();
        };
        made_once(old, || {
            Documents::new(self.messages(), self.settings().headers, rules, self.progress()).into()
        })
    }
}

/// All later steps take messages in this order, so no result depends on the order of the input.
fn content_order(corpus: &Corpus, hashes: &[u64]) -> Arc<[usize]> {
    // The positive label comes last, however it is spelled.
    let positive = Label::positive_among(corpus.labels());
    let rest = |row: usize| {
        let Message { date, sender, headers, columns, id, .. } = &corpus.messages()[row];
        let class = corpus.classes()[row];
        (Some(class) == positive, class, date, sender, headers, columns, id)
    };
    let mut rows: Vec<(u64, usize)> = hashes.iter().copied().zip(0..).collect();
    rows.par_sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| rest(a.1).cmp(&rest(b.1))));
    rows.into_iter().map(|(_, row)| row).collect()
}
