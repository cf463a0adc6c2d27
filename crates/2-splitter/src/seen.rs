use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use spamlab_common::TextRules;
use spamlab_corpus::{Label, MAX_LABELS};
use spamlab_tokenizer::{Vocabulary, WordId};

use crate::copies::TemplateKeys;
use crate::documents::Documents;
use crate::{Dataset, Settings};

const EXCERPT_LENGTH: usize = 80;

/// What a model was trained on: enough to recognise those messages and their near copies.
/// They are numbered from 0 in the order of the training part.
pub struct Seen {
    pub(crate) documents: Arc<Documents>,
    pub(crate) rows: Arc<[usize]>,
    classes: Vec<usize>,
    labels: Vec<Label>,
    settings: Settings,
    source: Provenance,
}

enum Provenance {
    InDataset(Dataset),
    /// An id and an excerpt for each message.
    Stored(Vec<(String, String)>),
}

/// What finds the templates of a model's training mail. Part of the model file.
#[derive(Default, Serialize, Deserialize)]
pub struct Signatures {
    keys: Vec<TemplateKeys>,
    /// The format has room for hashes of passages. They are written empty, and never used.
    passages: Vec<[u32; 8]>,
}

impl Seen {
    pub(crate) fn new(dataset: &Dataset, rows: Arc<[usize]>) -> Seen {
        Seen {
            documents: dataset.documents().clone(),
            classes: rows.iter().map(|&row| dataset.class(row)).collect(),
            rows,
            labels: dataset.labels().to_vec(),
            settings: dataset.settings(),
            source: Provenance::InDataset(dataset.clone()),
        }
    }

    /// How many messages there are.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The labels of the dataset that they came from.
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// How they were compared.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The rules that made their words. New mail is read by the same rules.
    pub fn text_rules(&self) -> TextRules {
        self.documents.rules
    }

    /// For the model file, which stores them separately.
    pub fn signatures(&self) -> Signatures {
        let keys = self.rows.iter().map(|&row| self.documents.keys_of(row)).collect();
        Signatures { keys, passages: Vec::new() }
    }

    /// Gives a `Seen` that was just read from a model file the parts that are stored separately.
    pub fn complete(&mut self, rules: TextRules, signatures: Signatures) {
        if let Some(documents) = Arc::get_mut(&mut self.documents) {
            documents.rules = rules;
            documents.keys = signatures.keys;
        }
    }

    /// For the model file: as few blank messages as keep the labels in their order of frequency.
    pub fn outline(&self) -> Seen {
        let rarest_first = self.classes_by_frequency().into_iter().rev().zip(1..);
        let few = rarest_first.flat_map(|(class, count)| std::iter::repeat_n(class, count));
        let few = few.take(self.len()).collect_vec();
        let classes = if few.len() < self.len() { few } else { self.classes.clone() };
        Seen {
            documents: Arc::new(self.documents.blank(&self.rows[..classes.len()])),
            rows: (0..classes.len()).collect(),
            labels: self.labels.clone(),
            settings: self.settings,
            source: Provenance::Stored(vec![Default::default(); classes.len()]),
            classes,
        }
    }

    /// The words for the ids in [`Seen::words`]. It may hold words that none of these messages has.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.documents.vocabulary
    }

    /// The words that a classifier sees of one message, in ascending order.
    #[inline]
    pub fn words(&self, stored: usize) -> &[WordId] {
        self.documents.words().get(self.rows[stored])
    }

    /// One message's position in [`Seen::labels`].
    pub fn class(&self, stored: usize) -> usize {
        self.classes[stored]
    }

    /// A hash of one message's text alone.
    pub fn hash(&self, stored: usize) -> u64 {
        self.documents.hashes[self.rows[stored]]
    }

    /// One message's id.
    pub fn id(&self, stored: usize) -> &str {
        match &self.source {
            Provenance::InDataset(dataset) => &dataset.messages()[self.rows[stored]].id,
            Provenance::Stored(names) => &names[stored].0,
        }
    }

    /// The first few words of its text.
    pub fn excerpt(&self, stored: usize) -> String {
        match &self.source {
            Provenance::InDataset(dataset) => {
                dataset.messages()[self.rows[stored]].excerpt(EXCERPT_LENGTH)
            }
            Provenance::Stored(names) => names[stored].1.clone(),
        }
    }

    /// How many messages have each of the labels.
    pub fn label_counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.labels.len()];
        for &class in &self.classes {
            counts[class] += 1;
        }
        counts
    }

    /// Classes from commonest to rarest. A hash of their content breaks ties.
    pub fn classes_by_frequency(&self) -> Vec<usize> {
        let mut tallies = vec![(0_usize, 0_u64); self.labels.len()];
        for (stored, &class) in self.classes.iter().enumerate() {
            let (count, hash) = tallies[class];
            tallies[class] = (count + 1, hash.wrapping_add(self.hash(stored)));
        }
        (0..tallies.len()).sorted_by_key(|&class| Reverse(tallies[class])).collect()
    }
}

/// Part of the model file: its fields and their order are fixed by that format's version.
#[derive(Serialize, Deserialize)]
struct StoredSeen {
    settings: Settings,
    labels: Vec<Label>,
    classes: Vec<usize>,
    names: Vec<(String, String)>,
    documents: Documents,
}

impl Serialize for Seen {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = StoredSeen {
            settings: self.settings,
            labels: self.labels.clone(),
            classes: self.classes.clone(),
            names: (0..self.len())
                .map(|stored| (self.id(stored).to_owned(), self.excerpt(stored)))
                .collect(),
            documents: self.documents.only(&self.rows),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Seen {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Seen, D::Error> {
        let StoredSeen { settings, labels, classes, names, documents } =
            StoredSeen::deserialize(deserializer)?;
        let consistent = documents.is_consistent()
            && !classes.is_empty()
            && [classes.len(), names.len()] == [documents.hashes.len(); 2]
            && labels.len() <= MAX_LABELS
            && classes.iter().all(|&class| class < labels.len());
        if !consistent {
            return Err(serde::de::Error::custom("its messages, words and labels disagree"));
        }
        Ok(Seen {
            rows: (0..classes.len()).collect(),
            documents: Arc::new(documents),
            classes,
            labels,
            settings,
            source: Provenance::Stored(names),
        })
    }
}
