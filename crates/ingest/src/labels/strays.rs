//! Files that parse as messages, but that the files around them show to be something else.

use std::collections::HashSet;

use super::side_files;
use crate::batch::{Batch, Origin, OriginKind};
use crate::mailboxes::maildir;
use crate::paths::{self, upwards};

/// `batch` must hold a single source.
pub(crate) fn remove(batch: &mut Batch) {
    let folders_of = |kind| -> HashSet<String> {
        let origins = batch.origins.iter().filter(|origin| origin.kind == kind);
        let origins = origins.filter(|origin| !paths::split(&origin.path).1.starts_with('_'));
        origins.map(|origin| paths::split(&origin.path).0.to_owned()).collect()
    };
    let maildirs = folders_of(OriginKind::Maildir);
    // The top of a Maildir may be empty, and a table's folder may be divided further.
    let tops =
        maildirs.iter().map(|path| paths::split(path)).filter(|(_, name)| name.starts_with('.'));
    let maildirs: HashSet<&str> =
        tops.map(|(top, _)| top).chain(maildirs.iter().map(|path| &**path)).collect();
    let tables = folders_of(OriginKind::Table);
    let tables: HashSet<&str> = tables.iter().flat_map(|path| upwards(path)).collect();

    for origin in &mut batch.origins {
        let (above, name) = paths::split(&origin.path);
        if origin.kind == OriginKind::Folder && maildir::is_part(name) && maildirs.contains(above) {
            origin.kind = OriginKind::Maildir;
        }
    }
    let reason = |origin: &Origin, file: &str| {
        let (folder, name) = paths::split(file);
        if origin.kind != OriginKind::Maildir
            && upwards(folder).any(|folder| maildirs.contains(folder))
        {
            return Some("in a Maildir only cur and new hold mail");
        }
        (name.starts_with('_') && tables.contains(folder))
            .then_some("a file whose name starts with _, next to a table")
    };
    let is_stray_table = |origin: &&Origin| {
        origin.kind == OriginKind::Table && reason(origin, &origin.path).is_some()
    };
    if let Some(table) = batch.origins.iter().find(is_stray_table) {
        let warning = format!("{} was ignored. If it holds messages, give its path", table.path);
        batch.account.warn(warning);
    }
    batch.ignore_files(|origin, message| reason(origin, origin.file_of(message)));
    side_files::remove(batch);
}
