//! Labels from an index that lies among its messages.

use std::collections::{HashMap, HashSet};

use crate::batch::{Batch, HomeKind, Index};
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
    rejoin_listed_files(batch, &indexes);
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

/// A listed file is one mail, even where a `From ` line inside it made it look like an mbox.
fn rejoin_listed_files(batch: &mut Batch, indexes: &[Index]) {
    let paths = |index: &Index| {
        Vec::from_iter(
            index.lines.iter().map(|line| paths::join(paths::split(&index.name).0, &line.path)),
        )
    };
    let listed: HashSet<String> = indexes.iter().flat_map(paths).collect();
    let was_split = |kind, path: &String| kind == HomeKind::Mbox && listed.contains(path);
    for home in batch.homes.iter().filter(|home| was_split(home.kind, &home.path)) {
        let pieces = &mut batch.messages[home.messages.clone()];
        pieces[0].text = Vec::from_iter(pieces.iter().map(|piece| &*piece.text)).join("\n\n");
        pieces[0].id = home.path.clone();
    }
    batch.remove(|home, message| {
        (was_split(home.kind, &home.path) && message.id != home.path).then_some(())
    });
    for home in batch.homes.iter_mut().filter(|home| was_split(home.kind, &home.path)) {
        home.kind = HomeKind::Folder;
    }
}
