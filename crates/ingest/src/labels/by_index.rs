//! Labels from an index file that is in the same source as its messages.

use std::collections::{HashMap, HashSet};

use crate::batch::{Batch, Index, OriginKind};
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
    let ids: HashMap<String, usize> =
        batch.messages.iter().enumerate().map(|(i, message)| (message.id.clone(), i)).collect();
    let mut listed = vec![false; batch.messages.len()];
    for index in indexes {
        let found: Vec<Option<usize>> = index.ids().map(|id| ids.get(&id).copied()).collect();
        if has_label || found.iter().flatten().any(|&i| listed[i]) {
            batch.account.ignore(index.name, "an index of messages that already have labels");
            continue;
        }
        batch.has_index = true;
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

/// A listed file is one mail, even where a `From ` line inside it made it look like an mbox.
fn rejoin_listed_files(batch: &mut Batch, indexes: &[Index]) {
    let listed: HashSet<String> = indexes.iter().flat_map(Index::ids).collect();
    let was_split = |kind, path: &String| kind == OriginKind::Mbox && listed.contains(path);
    for origin in batch.origins.iter().filter(|origin| was_split(origin.kind, &origin.path)) {
        let pieces = &mut batch.messages[origin.messages.clone()];
        pieces[0].text = Vec::from_iter(pieces.iter().map(|piece| &*piece.text)).join("\n\n");
        pieces[0].id = origin.path.clone();
    }
    batch.remove(|origin, message| {
        (was_split(origin.kind, &origin.path) && message.id != origin.path).then_some(())
    });
    for origin in batch.origins.iter_mut().filter(|origin| was_split(origin.kind, &origin.path)) {
        origin.kind = OriginKind::Folder;
    }
}
