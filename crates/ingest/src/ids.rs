use std::collections::{HashMap, HashSet};

use spamlab_corpus::Message;

use crate::batch::{Batch, OriginKind};

/// Two tables may both count their ids from 1, and an archive may hold one name twice.
pub(crate) fn make_unique(batch: &mut Batch) {
    let repeats = |messages: &[Message]| {
        let mut ids = HashSet::with_capacity(messages.len());
        !messages.iter().all(|message| ids.insert(message.id.as_str()))
    };
    if !repeats(&batch.messages) {
        return;
    }
    for origin in batch.origins.iter().filter(|origin| origin.kind == OriginKind::Table) {
        for message in &mut batch.messages[origin.messages.clone()] {
            if !message.id.starts_with(&origin.path) {
                message.id = format!("{}#{}", origin.path, message.id);
            }
        }
    }
    let mut uses: HashMap<String, usize> = HashMap::new();
    for message in &mut batch.messages {
        while let Some(count) = uses.get_mut(&message.id) {
            *count += 1;
            message.id = format!("{}#{count}", message.id);
        }
        uses.insert(message.id.clone(), 1);
    }
}
