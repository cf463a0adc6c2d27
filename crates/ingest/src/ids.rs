use std::collections::{HashMap, HashSet};

use crate::Batch;
use crate::batch::OriginKind;

/// Two tables may both count their ids from 1, and an archive may hold one name twice.
pub(crate) fn make_unique(batch: &mut Batch) {
    let mut ids = HashSet::with_capacity(batch.messages().count());
    if batch.messages().all(|message| ids.insert(&message.id)) {
        return;
    }
    let mut uses: HashMap<String, usize> = HashMap::new();
    for origin in &mut batch.origins {
        for message in &mut origin.messages {
            if origin.kind == OriginKind::Table && !message.id.starts_with(&origin.path) {
                message.id = format!("{}#{}", origin.path, message.id);
            }
            while let Some(count) = uses.get_mut(&message.id) {
                *count += 1;
                message.id = format!("{}#{count}", message.id);
            }
            uses.insert(message.id.clone(), 1);
        }
    }
}
