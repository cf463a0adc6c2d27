//! Labels from an index that lies among its messages.

use std::collections::HashMap;

use crate::batch::Batch;
use crate::error::quoted;
use crate::paths;

/// With `has_label`, the user gave the source a label, which wins.
pub(crate) fn label(batch: &mut Batch, has_label: bool) {
    let mut indexes = std::mem::take(&mut batch.indexes);
    if indexes.is_empty() {
        return;
    }
    // TREC has several indexes of the same mail, of which `full/index` is the gold standard.
    indexes.sort_by_key(|index| !index.name.ends_with("full/index"));
    let ids: HashMap<String, usize> =
        batch.messages.iter().enumerate().map(|(i, message)| (message.id.clone(), i)).collect();
    let mut listed = vec![false; batch.messages.len()];
    for index in indexes {
        let folder = paths::split(&index.name).0;
        let found: Vec<Option<usize>> = index
            .lines
            .iter()
            .map(|line| ids.get(&paths::join(folder, &line.path)).copied())
            .collect();
        if has_label || found.iter().flatten().any(|&i| listed[i]) {
            batch.account.ignore(index.name, "an index of messages that already have labels");
            continue;
        }
        batch.account.guess(&format!("labels from the index {}", quoted(&index.name)));
        for (line, found) in index.lines.into_iter().zip(found) {
            match found {
                Some(i) => (batch.messages[i].label, listed[i]) = (Some(line.label), true),
                None => batch.account.skip(
                    format!("{}:{}", index.name, line.number),
                    format!("{} is not among the messages", quoted(&line.path)),
                ),
            }
        }
    }
}
