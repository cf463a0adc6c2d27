//! Files that come with messages and are not messages, such as an export's `index.html`.

use std::collections::{HashMap, HashSet};

use spamlab_corpus::{Label, Message};

use crate::Batch;
use crate::batch::{MessageOrigin, OriginKind};
use crate::paths::{self, is_in, upwards};

/// Those of settings, code and notes about a corpus.
const EXTENSIONS: &str = "json yaml yml toml xml ini cfg md log py ipynb css js";

/// Ignores a file that lies beside or above other messages, if it is an index of them, or the only
/// message in its folder that has such an extension.
pub(super) fn remove(batch: &mut Batch) {
    let mut counts = HashMap::new();
    let mut folders_with_others = HashSet::new();
    for origin in &batch.origins {
        let mut has_others = false;
        for message in &origin.messages {
            match folder_and_extension(origin, message) {
                Some(kind) => *counts.entry(kind).or_insert(0) += 1,
                None => has_others = true,
            }
        }
        if has_others {
            folders_with_others.extend(upwards(&origin.path).map(str::to_owned));
        }
    }
    batch.ignore_files(|origin, message| {
        let kind = folder_and_extension(origin, message)?;
        let is_alone = counts[&kind] == 1 || is_index(origin.file_of(message));
        (is_alone && folders_with_others.contains(&kind.0)).then_some(
            "it seems to describe the messages beside it. If it holds messages, give its path",
        )
    });
}

/// `None` if the message's file cannot be a side file.
fn folder_and_extension(origin: &MessageOrigin, message: &Message) -> Option<(String, String)> {
    let file = origin.file_of(message);
    let (folder, name) = paths::split(file);
    let extension = paths::extension(file);
    let is_mail = origin.kind != OriginKind::Table && message.sender.is_some();
    let may_be_side_file = (is_in(EXTENSIONS, &extension) || is_index(file))
        && !is_mail
        && message.label.is_none()
        && Label::new(name).meaning().is_none();
    may_be_side_file.then(|| (folder.to_owned(), extension))
}

fn is_index(file: &str) -> bool {
    paths::split(file).1.split_once('.').is_some_and(|(stem, _)| stem.eq_ignore_ascii_case("index"))
}
