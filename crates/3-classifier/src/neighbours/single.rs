//! The scan's answer for a single query, where building an index would not pay. The query's words
//! are marked in a table, and each stored word is looked up there.

use spamlab_splitter::Seen;
use spamlab_tokenizer::WordId;

use super::shortlist::Shortlist;
use super::ties::{Neighbour, Ranking};
use crate::Assessment;

pub(super) fn classify(query: &[WordId], seen: &Seen, ranking: &Ranking) -> Assessment {
    let mut in_query = vec![false; seen.vocabulary().count()];
    for &word in query {
        if let Some(is_in_query) = in_query.get_mut(word as usize) {
            *is_in_query = true;
        }
    }
    let mut shortlist = Shortlist::new(ranking, query.len());
    for stored in 0..seen.len() {
        let shared = seen.words(stored).iter().filter(|&&word| in_query[word as usize]).count();
        let neighbour = Neighbour::new(seen, stored, shared);
        if shortlist.wants(neighbour.class, neighbour.counts()) {
            shortlist.add(neighbour);
        }
    }
    shortlist.vote()
}
