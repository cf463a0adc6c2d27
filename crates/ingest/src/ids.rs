use std::collections::{HashMap, HashSet};

use spamlab_corpus::Message;

use crate::batch::{Batch, HomeKind};

/// Two tables may both count their ids from 1, and an archive may hold one name twice.
pub(crate) fn make_unique(batch: &mut Batch) {
    let repeats = |messages: &[Message]| {
        let mut ids = HashSet::with_capacity(messages.len());
        !messages.iter().all(|message| ids.insert(message.id.as_str()))
    };
    if !repeats(&batch.messages) {
        return;
    }
    for home in batch.homes.iter().filter(|home| home.kind == HomeKind::Table) {
        for message in &mut batch.messages[home.messages.clone()] {
            if !message.id.starts_with(&home.path) {
                message.id = format!("{}#{}", home.path, message.id);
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
