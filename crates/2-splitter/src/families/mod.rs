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
    let stems = Stems::of(&firsts.map(|&row| words_of(row)).collect_vec(), vocabulary);
    let joined = search::join_relatives(&stems, progress);
    Groups::by_key(rows, rows.iter().map(|&row| joined.root(groups.of(row))))
}
