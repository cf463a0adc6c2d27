//! A folder and everything below it.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::error::At;
use crate::{Account, Error, paths};

/// A file or folder: the name that its ids start with, and where it is.
type Named = (String, PathBuf);

#[derive(Default)]
struct Listing {
    files: Vec<Named>,
    folders: Vec<Named>,
    links_to_folders: Vec<Named>,
    account: Account,
}

/// Every file, in an order that is the same on every system.
pub(crate) fn list(root: &Path, name: &str, account: &mut Account) -> Result<Vec<Named>, Error> {
    let (mut files, mut links, mut visited) = (Vec::new(), Vec::new(), HashSet::new());
    let mut level = vec![(name.to_owned(), root.to_owned())];
    while !level.is_empty() {
        level.retain(|(name, path)| {
            let is_new = visited.insert(path.canonicalize().unwrap_or_else(|_| path.clone()));
            if !is_new {
                account.ignore(name, "a link to a folder that is already read");
            }
            is_new
        });
        let listings: Vec<_> = level.par_drain(..).with_max_len(1).map(list_one).collect();
        for listing in listings {
            let listing = listing?;
            files.extend(listing.files);
            level.extend(listing.folders);
            links.extend(listing.links_to_folders);
            account.append(listing.account);
        }
        // Links wait until the end, so that a folder is read under its real name.
        if level.is_empty() {
            level.append(&mut links);
        }
    }
    Ok(files)
}

fn list_one((folder_name, folder): Named) -> Result<Listing, Error> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(&folder).at(folder.display())? {
        let entry = entry.at(folder.display())?;
        let name = [&folder_name, "/", &entry.file_name().to_string_lossy()].concat();
        entries.push((name, entry.path(), entry.file_type().at(folder.display())?));
    }
    entries.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| a.1.cmp(&b.1)));

    let mut listing = Listing::default();
    if entries.is_empty() && folder.ends_with("cur") {
        listing.account.ignore(folder_name, "an empty folder");
    }
    for (name, path, kind) in entries {
        let is_link = kind.is_symlink();
        match if is_link { fs::metadata(&path).map(|to| to.file_type()) } else { Ok(kind) } {
            Err(cause) => listing.account.skip(name, format!("a broken link: {cause}")),
            Ok(kind) if kind.is_file() => listing.files.push((name, path)),
            Ok(kind) if !kind.is_dir() => listing.account.ignore(name, "not a regular file"),
            Ok(_) if holds_no_mail(paths::split(&name).1, &path) => {
                listing.account.ignore(name, "a hidden folder");
            }
            Ok(_) if is_link => listing.links_to_folders.push((name, path)),
            Ok(_) => listing.folders.push((name, path)),
        }
    }
    Ok(listing)
}

fn holds_no_mail(name: &str, path: &Path) -> bool {
    let is_maildir = || path.join("cur").is_dir() || path.join("new").is_dir();
    paths::is_hidden_folder(name) && !is_maildir()
}
