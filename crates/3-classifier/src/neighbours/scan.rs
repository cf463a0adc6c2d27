//! The nearest-neighbour classifier, as the lesson tells it.
//! The index beside it is only a faster way to the same answers, and is tested against this.

use spamlab_splitter::Seen;
use spamlab_tokenizer::{WordId, shared_words};

use super::ties::{Neighbour, Ranking};
use super::vote::vote;
use crate::Assessment;

pub(super) fn classify(query: &[WordId], stored: &Seen, ranking: &Ranking) -> Assessment {
    // 1. For every stored message, count the distinct words that it shares with the query.
    let mut neighbours = count_shared_words(query, stored);

    // 2. Take the stored message with the highest count.
    ranking.put_nearest_first(&mut neighbours, query.len());

    // 3. Answer with its label. (With -k, the first few vote.)
    vote(&neighbours, query.len(), ranking)
}

pub(super) fn count_shared_words(query: &[WordId], stored: &Seen) -> Vec<Neighbour> {
    (0..stored.len())
        .map(|message| Neighbour::new(stored, message, shared_words(query, stored.words(message))))
        .filter(|neighbour| neighbour.shared > 0)
        .collect()
}
