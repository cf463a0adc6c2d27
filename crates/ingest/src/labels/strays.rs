//! Files that parse as messages, but that the files around them show to be something else.

use std::collections::HashSet;

use super::side_files;
use crate::Batch;
use crate::batch::{MessageOrigin, OriginKind};
use crate::mailboxes::maildir;
use crate::paths::{self, upwards};

/// `batch` must hold a single source.
pub(crate) fn remove(batch: &mut Batch) {
    let mut maildirs = HashSet::new();
    let mut tables = HashSet::new();
    for origin in &batch.origins {
        let (folder, name) = paths::split(&origin.path);
        match origin.kind {
            _ if name.starts_with('_') => {}
            OriginKind::Maildir => {
                maildirs.insert(folder.to_owned());
                // The top of a Maildir may be empty.
                let (top, name) = paths::split(folder);
                maildirs.extend(name.starts_with('.').then(|| top.to_owned()));
            }
            // A table's folder may be divided further.
            OriginKind::Table => tables.extend(upwards(folder).map(str::to_owned)),
            _ => {}
        }
    }

    for origin in &mut batch.origins {
        let (above, name) = paths::split(&origin.path);
        if origin.kind == OriginKind::Folder && maildir::is_part(name) && maildirs.contains(above) {
            origin.kind = OriginKind::Maildir;
        }
    }
    let reason = |origin: &MessageOrigin, file: &str| {
        let (folder, name) = paths::split(file);
        if origin.kind != OriginKind::Maildir
            && upwards(folder).any(|folder| maildirs.contains(folder))
        {
            return Some("in a Maildir only cur and new hold mail");
        }
        (name.starts_with('_') && tables.contains(folder))
            .then_some("a file whose name starts with _, next to a table")
    };
    let mut all_tables = batch.origins.iter().filter(|origin| origin.kind == OriginKind::Table);
    if let Some(table) = all_tables.find(|table| reason(table, &table.path).is_some()) {
        batch
            .account
            .warn(format!("{} was ignored. If it holds messages, give its path", table.path));
    }
    batch.ignore_files(|origin, message| reason(origin, origin.file_of(message)));
    side_files::remove(batch);
}
