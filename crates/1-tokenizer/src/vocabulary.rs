use serde::{Deserialize, Serialize};

/// A word's position in a [`Vocabulary`]. Commoner words have smaller ids. That affects speed only.
pub type WordId = u32;

/// Distinct words, numbered from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Vocabulary {
    letters: String,
    ends: Vec<usize>,
}

impl Vocabulary {
    /// How many words it has.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The word that `id` stands for.
    #[inline]
    pub fn word(&self, id: WordId) -> &str {
        let id = id as usize;
        &self.letters[if id == 0 { 0 } else { self.ends[id - 1] }..self.ends[id]]
    }

    /// The words, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|id| self.word(id as WordId))
    }

    /// Each word's id in `other`. Words that `other` lacks get distinct ids past its end.
    pub fn ids_in(&self, other: &Vocabulary) -> Vec<WordId> {
        // The table is of our words: new mail is usually far smaller than a model.
        let own: foldhash::HashMap<&str, usize> = self.iter().zip(0..).collect();
        let mut ids: Vec<WordId> = (other.len() as WordId..).take(self.len()).collect();
        for (word, id) in other.iter().zip(0..) {
            if let Some(&position) = own.get(word) {
                ids[position] = id;
            }
        }
        ids
    }

    pub(crate) fn push(&mut self, word: &str) {
        self.letters.push_str(word);
        self.ends.push(self.letters.len());
    }
}

impl<'a> FromIterator<&'a str> for Vocabulary {
    fn from_iter<I: IntoIterator<Item = &'a str>>(words: I) -> Vocabulary {
        let mut vocabulary = Vocabulary::default();
        words.into_iter().for_each(|word| vocabulary.push(word));
        vocabulary
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    letters: String,
    lengths: Vec<usize>,
}

impl From<Vocabulary> for Stored {
    fn from(vocabulary: Vocabulary) -> Stored {
        Stored { lengths: vocabulary.iter().map(str::len).collect(), letters: vocabulary.letters }
    }
}

impl TryFrom<Stored> for Vocabulary {
    type Error = &'static str;

    fn try_from(Stored { letters, lengths: mut ends }: Stored) -> Result<Self, Self::Error> {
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
