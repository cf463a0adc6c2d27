//! Files that come with messages and are not messages, such as an export's `index.html`.

use std::collections::{HashMap, HashSet};

use spamlab_corpus::{Label, Message};

use crate::batch::{Batch, Origin, OriginKind};
use crate::paths::{self, is_in, upwards};

/// No mail program saves a message under one of these.
const EXTENSIONS: &str = "html htm xml css js json csv tsv yaml yml toml ini cfg md log py ipynb";

/// Ignores a file with such an extension if it is the only one of that kind in its folder, has no
/// label, and lies beside or above other messages. A table is kept unless those are single messages.
pub(super) fn remove(batch: &mut Batch) {
    let mut alike: HashMap<(String, String), Vec<&str>> = HashMap::new();
    // For each folder that has other messages in or below it, whether any is a single message.
    let mut has_singles: HashMap<String, bool> = HashMap::new();
    for origin in &batch.origins {
        let mut has_others = false;
        for message in &batch.messages[origin.messages.clone()] {
            match folder_and_extension(origin, message) {
                Some(kind) => alike.entry(kind).or_default().push(origin.file_of(message)),
                None => has_others = true,
            }
        }
        for folder in upwards(&origin.path).filter(|_| has_others) {
            *has_singles.entry(folder.to_owned()).or_default() |= origin.kind != OriginKind::Table;
        }
    }
    alike.retain(|_, files| files.iter().all(|file| *file == files[0]));
    let lone: HashSet<(String, String)> = alike.into_keys().collect();

    batch.ignore_files(|origin, message| {
        let kind = folder_and_extension(origin, message).filter(|kind| lone.contains(kind))?;
        let is_beside_others = *has_singles.get(&kind.0)? || origin.kind != OriginKind::Table;
        is_beside_others.then_some("it lies beside messages, and is another kind of file")
    });
}

/// `None` if the message's file cannot be a side file.
fn folder_and_extension(origin: &Origin, message: &Message) -> Option<(String, String)> {
    let file = origin.file_of(message);
    let (folder, name) = paths::split(file);
    let extension = paths::extension(file);
    let may_be_side_file = message.label.is_none()
        && is_in(EXTENSIONS, &extension)
        && Label::new(name).meaning().is_none();
    may_be_side_file.then(|| (folder.to_owned(), extension))
}
