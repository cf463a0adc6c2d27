//! Labels from an index file that is in the same source as its messages.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::Batch;
use crate::batch::{LabelIndex, MessageOrigin, OriginKind};
use crate::error::quoted;

/// `has_label` says that the user gave the source a label, which overrides any index.
pub(crate) fn label(batch: &mut Batch, has_label: bool) {
    let mut indexes = std::mem::take(&mut batch.indexes);
    if indexes.is_empty() {
        return;
    }
    // TREC has several indexes of the same mail, of which `full/index` is the gold standard.
    indexes.sort_by_key(|index| !index.name.ends_with("full/index"));
    rejoin_listed_files(batch, &indexes);
    let messages = batch.origins.iter_mut().flat_map(|origin| &mut origin.messages);
    let mut messages: HashMap<_, _> =
        messages.map(|message| (message.id.clone(), message)).collect();
    let mut labelled = HashSet::new();
    for index in indexes {
        if has_label || index.ids().any(|id| labelled.contains(&id)) {
            batch.account.ignore(index.name, "an index of messages that already have labels");
            continue;
        }
        batch.has_index = true;
        batch.account.guess(format!("labels from the index {}", quoted(&index.name)));
        for (line, id) in index.lines.iter().zip(index.ids()) {
            if let Some(message) = messages.get_mut(&id) {
                message.label = Some(line.label.clone());
                labelled.insert(id);
            } else {
                batch
                    .account
                    .skip(&line.place, format!("{} is not among the messages", quoted(&line.path)));
            }
        }
    }
}

/// A listed file is one mail, even where a `From ` line inside it made it look like an mbox.
fn rejoin_listed_files(batch: &mut Batch, indexes: &[LabelIndex]) {
    let listed: HashSet<String> = indexes.iter().flat_map(LabelIndex::ids).collect();
    for MessageOrigin { path, kind, messages } in &mut batch.origins {
        if *kind == OriginKind::Mbox && listed.contains(path) {
            messages[0].text = messages.iter().map(|piece| &piece.text).join("\n\n");
            messages[0].id = path.clone();
            messages.truncate(1);
            *kind = OriginKind::Folder;
        }
    }
}
