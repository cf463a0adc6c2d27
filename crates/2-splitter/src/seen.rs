use std::cmp::Reverse;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use spamlab_common::{Progress, TextRules};
use spamlab_corpus::{Label, MAX_LABELS};
use spamlab_tokenizer::{Vocabulary, WordId};

use crate::copies::{Content, TemplateKeys, first_copies};
use crate::documents::{Documents, renumber};
use crate::passages::{Passages, Sample};
use crate::{Dataset, Settings};

const EXCERPT_LENGTH: usize = 80;

/// What a model was trained on: enough to recognise those messages and their near copies.
/// They are numbered from 0 in the order of the training part.
pub struct Seen {
    documents: Arc<Documents>,
    rows: Arc<[usize]>,
    classes: Vec<usize>,
    labels: Vec<Label>,
    settings: Settings,
    source: Source,
}

enum Source {
    InDataset(Dataset),
    Stored {
        /// An id and an excerpt each.
        names: Vec<(String, String)>,
        /// Empty for a model from before they were stored.
        passages: Vec<Sample>,
    },
}

/// What finds the templates and the quotes of a model's training mail. Part of the model file.
#[derive(Default, Serialize, Deserialize)]
pub struct Signatures {
    keys: Vec<TemplateKeys>,
    passages: Vec<Sample>,
}

impl Seen {
    pub(crate) fn new(dataset: &Dataset, rows: Arc<[usize]>) -> Seen {
        Seen {
            documents: dataset.documents().clone(),
            classes: rows.iter().map(|&row| dataset.corpus().classes()[row]).collect(),
            rows,
            labels: dataset.labels().to_vec(),
            settings: dataset.settings(),
            source: Source::InDataset(dataset.clone()),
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
        Signatures { keys, passages: self.passages() }
    }

    /// Gives a `Seen` that was just read from a model file the parts that are stored separately.
    pub fn complete(&mut self, rules: TextRules, signatures: Signatures) {
        if let (Some(documents), Source::Stored { passages, .. }) =
            (Arc::get_mut(&mut self.documents), &mut self.source)
        {
            (documents.rules, documents.keys, *passages) =
                (rules, signatures.keys, signatures.passages);
        }
    }

    pub(crate) fn passages(&self) -> Vec<Sample> {
        match &self.source {
            Source::InDataset(dataset) => self
                .rows
                .par_iter()
                .map(|&row| Passages::of(&dataset.messages()[row].text).sample())
                .collect(),
            Source::Stored { passages, .. } => passages.clone(),
        }
    }

    /// For the model file: as few blank messages as keep the labels in their order of frequency.
    pub fn outline(&self) -> Seen {
        let rarest_first = self.classes_by_frequency().into_iter().rev().zip(1..);
        let few = rarest_first.flat_map(|(class, count)| std::iter::repeat_n(class, count));
        let few = Vec::from_iter(few.take(self.len()));
        let classes = if few.len() < self.len() { few } else { self.classes.clone() };
        Seen {
            documents: Arc::new(self.documents.blank(&self.rows[..classes.len()])),
            rows: (0..classes.len()).collect(),
            labels: self.labels.clone(),
            settings: self.settings,
            source: Source::Stored {
                names: vec![Default::default(); classes.len()],
                passages: Vec::new(),
            },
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
            Source::InDataset(dataset) => &dataset.messages()[self.rows[stored]].id,
            Source::Stored { names, .. } => &names[stored].0,
        }
    }

    /// The first few words of its text.
    pub fn excerpt(&self, stored: usize) -> String {
        match &self.source {
            Source::InDataset(dataset) => {
                dataset.messages()[self.rows[stored]].excerpt(EXCERPT_LENGTH)
            }
            Source::Stored { names, .. } => names[stored].1.clone(),
        }
    }

    /// Classes from commonest to rarest. A hash of their content breaks ties.
    pub fn classes_by_frequency(&self) -> Vec<usize> {
        let mut tallies = vec![(0_usize, 0_u64); self.labels.len()];
        for (stored, &class) in self.classes.iter().enumerate() {
            let (count, hash) = tallies[class];
            tallies[class] = (count + 1, hash.wrapping_add(self.hash(stored)));
        }
        let mut classes: Vec<usize> = (0..tallies.len()).collect();
        classes.sort_by_key(|&class| Reverse(tallies[class]));
        classes
    }

    /// For each word of `theirs`, its id in this vocabulary. `None` if they share one vocabulary.
    pub(crate) fn numbering(&self, theirs: &Arc<Documents>) -> Option<Vec<WordId>> {
        (!Arc::ptr_eq(theirs, &self.documents)).then(|| theirs.vocabulary.ids_in(self.vocabulary()))
    }

    pub(crate) fn copies_among(
        &self,
        theirs: &Arc<Documents>,
        rows: &[usize],
        progress: &dyn Progress,
    ) -> Vec<Option<usize>> {
        let renumbered = self.numbering(theirs).map(|ids| renumber(&theirs.body, rows, &ids));
        let content = |(index, &row): (usize, &usize)| match &renumbered {
            Some(sets) => theirs.content(row).with_words(sets.get(index)),
            None => theirs.content(row),
        };
        let queries: Vec<Content> = rows.iter().enumerate().map(content).collect();
        let stored: Vec<Content> =
            self.rows.iter().map(|&row| self.documents.content(row)).collect();
        first_copies(&stored, &queries, self.settings.similarity, |_, _| true, progress)
    }
}

/// Part of the model file: its fields and their order are fixed by that format's version.
#[derive(Serialize, Deserialize)]
struct Stored {
    settings: Settings,
    labels: Vec<Label>,
    classes: Vec<usize>,
    names: Vec<(String, String)>,
    documents: Documents,
}

impl Serialize for Seen {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = |stored| (self.id(stored).to_owned(), self.excerpt(stored));
        let stored = Stored {
            settings: self.settings,
            labels: self.labels.clone(),
            classes: self.classes.clone(),
            names: (0..self.len()).map(name).collect(),
            documents: self.documents.only(&self.rows),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Seen {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Seen, D::Error> {
        let Stored { settings, labels, classes, names, documents } =
            Stored::deserialize(deserializer)?;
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
            source: Source::Stored { names, passages: Vec::new() },
        })
    }
}
