//! Each message's features, made once for many fits. They depend on that message's text and headers
//! alone, so nothing passes through here from one message to another.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use spamlab_splitter::Query;
use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::features::{Features, Hashing};

/// About 1 GB, or 250 MB where 4 GB is the whole address space. Further messages are not kept.
const MOST_SLOTS: usize = if usize::BITS > 32 { 1 << 28 } else { 1 << 26 };

#[derive(Default)]
pub(crate) struct FeatureCache(Mutex<Kept>);

#[derive(Default)]
struct Kept {
    /// By the hashes of the text and of the headers.
    features: HashMap<(Hashing, [u128; 2]), Arc<Features>>,
    slots: usize,
}

impl FeatureCache {
    pub(super) fn features(&self, hashing: Hashing, query: &Query) -> Arc<Features> {
        let rules = query.text_rules() as u64;
        let key = (
            hashing,
            [query.text, query.headers].map(|text| xxh3_128_with_seed(text.as_bytes(), rules)),
        );
        if let Some(known) = self.kept().features.get(&key) {
            return known.clone();
        }
        let made = Arc::new(hashing.features(query));
        let mut kept = self.kept();
        if kept.slots < MOST_SLOTS {
            kept.slots += made.len();
            kept.features.insert(key, made.clone());
        }
        made
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
