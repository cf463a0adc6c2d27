use serde::{Deserialize, Serialize};

use crate::WordId;

/// Many sets of words in one allocation. Each is a slice of ids in ascending order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "StoredWordSets", try_from = "StoredWordSets")]
pub struct WordSets {
    pub(crate) ids: Vec<WordId>,
    pub(crate) ends: Vec<usize>,
}

impl WordSets {
    /// How many sets there are.
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// One text's distinct words, in ascending order.
    #[inline]
    pub fn get(&self, index: usize) -> &[WordId] {
        &self.ids[if index == 0 { 0 } else { self.ends[index - 1] }..self.ends[index]]
    }

    /// The sets, in the order of their texts.
    pub fn iter(&self) -> impl Iterator<Item = &[WordId]> {
        (0..self.count()).map(|index| self.get(index))
    }
}

/// Each set may come in any order and with repeats.
impl FromIterator<Vec<WordId>> for WordSets {
    fn from_iter<I: IntoIterator<Item = Vec<WordId>>>(sets: I) -> WordSets {
        let mut all = WordSets::default();
        for mut set in sets {
            set.sort_unstable();
            set.dedup();
            all.ids.append(&mut set);
            all.ends.push(all.ids.len());
        }
        all
    }
}

/// How many words two sets have in common.
pub fn shared_words(a: &[WordId], b: &[WordId]) -> usize {
    let mut i = 0;
    let mut j = 0;
    let mut shared = 0;
    while let (Some(&x), Some(&y)) = (a.get(i), b.get(j)) {
        shared += usize::from(x == y);
        i += usize::from(x <= y);
        j += usize::from(y <= x);
    }
    shared
}

/// Delta-encoded: the gaps between ids are small, and any list of gaps decodes to an ascending set.
#[derive(Serialize, Deserialize)]
struct StoredWordSets {
    sizes: Vec<usize>,
    gaps: Vec<u32>,
}

impl From<WordSets> for StoredWordSets {
    fn from(sets: WordSets) -> StoredWordSets {
        let mut gaps = Vec::with_capacity(sets.ids.len());
        for set in sets.iter() {
            let mut next = 0;
            gaps.extend(set.iter().map(|&id| id - std::mem::replace(&mut next, id + 1)));
        }
        StoredWordSets { sizes: sets.iter().map(<[_]>::len).collect(), gaps }
    }
}

impl TryFrom<StoredWordSets> for WordSets {
    type Error = &'static str;

    fn try_from(
        StoredWordSets { sizes: mut ends, gaps: mut ids }: StoredWordSets,
    ) -> Result<Self, Self::Error> {
        let mut start = 0_usize;
        for end in &mut ends {
            *end = start.saturating_add(*end);
            let mut next = 0_u64;
            for id in ids.get_mut(start..*end).ok_or("a word set is cut short")? {
                next += u64::from(*id) + 1;
                *id = (next - 1) as WordId;
            }
            if next > u64::from(WordId::MAX) {
                return Err("a word id is too large");
            }
            start = *end;
        }
        Ok(WordSets { ids, ends })
    }
}
