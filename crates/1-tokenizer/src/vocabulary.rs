use serde::{Deserialize, Serialize};

/// A word's position in a [`Vocabulary`]. Commoner words have smaller ids. That affects speed only.
pub type WordId = u32;

/// Distinct words, numbered from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "StoredVocabulary", try_from = "StoredVocabulary")]
pub struct Vocabulary {
    letters: String,
    ends: Vec<usize>,
}

impl Vocabulary {
    /// How many words it has.
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// The word that `id` stands for.
    #[inline]
    pub fn word(&self, id: WordId) -> &str {
        let id = id as usize;
        &self.letters[if id == 0 { 0 } else { self.ends[id - 1] }..self.ends[id]]
    }

    /// The words, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.count()).map(|id| self.word(id as WordId))
    }

    /// Each word's id in `other`. Words that `other` lacks get distinct ids past its end.
    pub fn ids_in(&self, other: &Vocabulary) -> Vec<WordId> {
        // The table is of our words: new mail is usually far smaller than a model.
        let positions: foldhash::HashMap<&str, usize> = self.iter().zip(0..).collect();
        let mut ids: Vec<WordId> = (other.count() as WordId..).take(self.count()).collect();
        for (word, id) in other.iter().zip(0..) {
            if let Some(&position) = positions.get(word) {
                ids[position] = id;
            }
        }
        ids
    }

    /// Adds a word that it does not have yet, and returns that word's id.
    pub fn push(&mut self, word: &str) -> WordId {
        self.letters.push_str(word);
        self.ends.push(self.letters.len());
        self.count() as WordId - 1
    }
}

#[derive(Serialize, Deserialize)]
struct StoredVocabulary {
    letters: String,
    lengths: Vec<usize>,
}

impl From<Vocabulary> for StoredVocabulary {
    fn from(vocabulary: Vocabulary) -> StoredVocabulary {
        StoredVocabulary {
            lengths: vocabulary.iter().map(str::len).collect(),
            letters: vocabulary.letters,
        }
    }
}

impl TryFrom<StoredVocabulary> for Vocabulary {
    type Error = &'static str;

    fn try_from(
        StoredVocabulary { letters, lengths: mut ends }: StoredVocabulary,
    ) -> Result<Self, Self::Error> {
        let mut total = 0_usize;
        for end in &mut ends {
            total = total.saturating_add(*end);
            *end = total;
            if !letters.is_char_boundary(total) {
                return Err("a word ends outside the text");
            }
        }
        Ok(Vocabulary { letters, ends })
    }
}
