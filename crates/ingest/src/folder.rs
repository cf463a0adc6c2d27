//! A folder and everything below it.

use std::collections::{HashSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use crate::batch::Batch;
use crate::error::At;
use crate::file::{self, Entry};
use crate::options::Context;
use crate::{Account, Error, paths};

pub(crate) fn read(root: &Path, name: &str, cx: Context, batch: &mut Batch) -> Result<(), Error> {
    let files = list(root, name, &mut batch.account)?;
    batch.read_each(&files, |(name, path), batch| {
        file::read_path(path, Entry::in_folder(name), cx, batch)
    })
}

/// The name and path of each file, in an order that is the same on every system.
fn list(root: &Path, name: &str, account: &mut Account) -> Result<Vec<(String, PathBuf)>, Error> {
    let mut files = Vec::new();
    let mut visited = HashSet::new();
    let mut folders = VecDeque::from([(name.to_owned(), root.to_owned())]);
    while let Some((folder_name, folder)) = folders.pop_front() {
        if !visited.insert(folder.canonicalize().unwrap_or_else(|_| folder.clone())) {
            account.ignore(folder_name, "a link to a folder that is already read");
            continue;
        }
        let mut entries = Vec::new();
        for entry in fs::read_dir(&folder).at(folder.display())? {
            let entry = entry.at(folder.display())?;
            let name = [&folder_name, "/", &entry.file_name().to_string_lossy()].concat();
            entries.push((name, entry.path(), entry.file_type().at(folder.display())?));
        }
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| a.1.cmp(&b.1)));

        let mut below = Vec::new();
        for (name, path, kind) in entries {
            let is_link = kind.is_symlink();
            match if is_link { fs::metadata(&path).map(|to| to.file_type()) } else { Ok(kind) } {
                Err(cause) => account.skip(name, format!("a broken link: {cause}")),
                Ok(kind) if kind.is_file() => files.push((name, path)),
                Ok(kind) if !kind.is_dir() => account.ignore(name, "not a regular file"),
                Ok(_) if holds_no_mail(paths::split(&name).1, &path) => {
                    account.ignore(name, "a hidden or temporary folder");
                }
                // Links wait until the end, so that a folder is read under its real name.
                Ok(_) if is_link => folders.push_back((name, path)),
                Ok(_) => below.push((name, path)),
            }
        }
        below.into_iter().rev().for_each(|folder| folders.push_front(folder));
    }
    Ok(files)
}

fn holds_no_mail(name: &str, path: &Path) -> bool {
    let is_maildir = |path: &Path| path.join("cur").is_dir() || path.join("new").is_dir();
    paths::is_hidden_folder(name) && !is_maildir(path)
        || name == "tmp" && path.parent().is_some_and(is_maildir)
}
