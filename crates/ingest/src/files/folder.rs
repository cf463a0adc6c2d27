//! A folder and everything below it.

use std::collections::HashSet;

use itertools::Itertools;
use rayon::prelude::*;

use super::place::{FilePlace, Kind, Listed};
use crate::error::At;
use crate::{Account, Result, paths};

/// A file or folder: the name that its ids start with, and where it is.
type NamedPlace = (String, FilePlace);

/// Every file, in an order that is the same on every system.
pub(crate) fn list(root: &FilePlace, name: &str, account: &mut Account) -> Result<Vec<NamedPlace>> {
    let mut files = Vec::new();
    let mut links = Vec::new();
    let mut visited = HashSet::new();
    let mut level = vec![(name.to_owned(), root.to_owned())];
    while !level.is_empty() {
        level.retain(|(name, folder)| {
            let is_new = visited.insert(folder.real_path().unwrap_or_else(|| folder.path.clone()));
            if !is_new {
                account.ignore(name, "a link to a folder that is already read");
            }
            is_new
        });
        let folders = std::mem::take(&mut level);
        let listings: Vec<_> = folders.par_iter().with_max_len(1).map(entries_of).collect();
        for ((folder_name, folder), entries) in folders.iter().zip(listings) {
            let entries = entries.at(folder.path.display())?;
            if entries.is_empty() && folder.path.ends_with("cur") {
                account.ignore(folder_name, "an empty folder");
            }
            for (name, (path, kind, is_link)) in entries {
                let place = folder.at(path);
                match kind {
                    Kind::File => files.push((name, place)),
                    Kind::BrokenLink => account.skip(name, "a broken link"),
                    Kind::Special => account.ignore(name, "not a regular file"),
                    _ if holds_no_mail(paths::split(&name).1, &place) => {
                        account.ignore(name, "a hidden folder")
                    }
                    _ if is_link => links.push((name, place)),
                    _ => level.push((name, place)),
                }
            }
        }
        // Links are followed last, so that a folder is read under its real name.
        if level.is_empty() {
            level.append(&mut links);
        }
    }
    Ok(files)
}

/// What a folder holds, in the order of the names.
fn entries_of((folder_name, folder): &NamedPlace) -> std::io::Result<Vec<(String, Listed)>> {
    let named = |entry: Listed| {
        let name = entry.0.file_name().unwrap_or_default().to_string_lossy();
        ([folder_name, "/", &name].concat(), entry)
    };
    Ok(folder.files.list(&folder.path)?.into_iter().map(named).sorted_unstable().collect())
}

fn holds_no_mail(name: &str, folder: &FilePlace) -> bool {
    let has = |part| folder.at(folder.path.join(part)).is_folder();
    paths::is_hidden_folder(name) && !(has("cur") || has("new"))
}
