//! Families: messages that are linked as near copies, or as relatives. A relative is an altered
//! version of a message, such as one with synonyms or typos, a stemmed one, or an excerpt.

mod across;
mod search;
mod stems;

pub use across::Relatives;
use itertools::Itertools;
use spamlab_common::Progress;
use spamlab_tokenizer::{Vocabulary, WordId};

use crate::Groups;
use crate::copies::UnionFind;
use stems::Stems;

/// Joins the `groups` of near copies that are relatives. The first of a group's `rows` stands for
/// it, so that a much repeated text does not make its own words look common.
pub(crate) fn find<'a>(
    groups: &Groups,
    rows: &[usize],
    words_of: impl Fn(usize) -> &'a [WordId],
    vocabulary: &Vocabulary,
    progress: &dyn Progress,
) -> Groups {
    let firsts = rows.iter().unique_by(|&&row| groups.of(row));
    let texts = firsts.map(|&row| words_of(row)).collect_vec();
    let joined = UnionFind::new(texts.len());
    let mut families = (0..texts.len()).collect_vec();
    let mut count = families.len();
    // Many relatives make their shared stems look common too. So if they turn out to be many, the
    // stems are counted again, once for each family, and the search is repeated.
    loop {
        search::join_relatives(&Stems::of(&texts, &families, vocabulary), &joined, progress);
        families = (0..texts.len()).map(|text| joined.root(text)).collect();
        let before = std::mem::replace(&mut count, families.iter().unique().count());
        if 3 * count >= 2 * before {
            return Groups::by_key(rows, rows.iter().map(|&row| families[groups.of(row)]));
        }
    }
}
