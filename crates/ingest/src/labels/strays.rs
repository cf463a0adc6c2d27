//! Files that read as messages, but that their neighbours show to be something else.

use std::collections::HashSet;

use crate::batch::{Batch, Home, HomeKind};
use crate::mailboxes::maildir;
use crate::paths;

/// For one source.
pub(crate) fn remove(batch: &mut Batch) {
    let folders_of = |kind| -> HashSet<String> {
        let homes = batch.homes.iter().filter(|home| home.kind == kind);
        let homes = homes.filter(|home| !paths::split(&home.path).1.starts_with('_'));
        homes.map(|home| paths::split(&home.path).0.to_owned()).collect()
    };
    let maildirs = folders_of(HomeKind::Maildir);
    // The top of a Maildir may be empty, and a table's folder may be divided further.
    let tops =
        maildirs.iter().map(|path| paths::split(path)).filter(|(_, name)| name.starts_with('.'));
    let maildirs: HashSet<&str> =
        tops.map(|(top, _)| top).chain(maildirs.iter().map(|path| &**path)).collect();
    let tables = folders_of(HomeKind::Table);
    let tables: HashSet<&str> = tables.iter().flat_map(|path| upwards(path)).collect();

    for home in &mut batch.homes {
        let (above, name) = paths::split(&home.path);
        if home.kind == HomeKind::Folder && maildir::is_part(name) && maildirs.contains(above) {
            home.kind = HomeKind::Maildir;
        }
    }
    let reason = |home: &Home, file: &str| {
        let (folder, name) = paths::split(file);
        if home.kind != HomeKind::Maildir && upwards(folder).any(|folder| maildirs.contains(folder))
        {
            return Some("in a Maildir only cur and new hold mail");
        }
        (name.starts_with('_') && tables.contains(folder)).then_some("a name with _ beside a table")
    };
    let is_stray_table =
        |home: &&Home| home.kind == HomeKind::Table && reason(home, &home.path).is_some();
    if let Some(table) = batch.homes.iter().find(is_stray_table) {
        let warning = format!("{} was passed over. If it holds messages, name it too", table.path);
        batch.account.warn(warning);
    }
    let mut strays = batch.remove(|home, message| {
        let file = if home.kind == HomeKind::Folder { &message.id } else { &home.path };
        reason(home, file).map(|reason| (file.clone(), reason))
    });
    strays.dedup_by(|a, b| a.1 == b.1);
    strays.into_iter().for_each(|(_, (file, reason))| batch.account.ignore(file, reason));
}

/// A folder and those above it.
fn upwards(folder: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder), |folder| Some(folder.rsplit_once('/')?.0))
}
