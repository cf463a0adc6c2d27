//! A folder and everything below it.

use std::collections::HashSet;

use rayon::prelude::*;

use super::place::{Kind, Listed, Place};
use crate::error::At;
use crate::{Account, Error, paths};

/// A file or folder: the name that its ids start with, and where it is.
type Named = (String, Place);

#[derive(Default)]
struct Listing {
    files: Vec<Named>,
    folders: Vec<Named>,
    links_to_folders: Vec<Named>,
    account: Account,
}

/// Every file, in an order that is the same on every system.
pub(crate) fn list(root: &Place, name: &str, account: &mut Account) -> Result<Vec<Named>, Error> {
    let (mut files, mut links, mut visited) = (Vec::new(), Vec::new(), HashSet::new());
    let mut level = vec![(name.to_owned(), root.to_owned())];
    while !level.is_empty() {
        level.retain(|(name, folder)| {
            let is_new = visited.insert(folder.real_path().unwrap_or_else(|| folder.path.clone()));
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
        // Links are followed last, so that a folder is read under its real name.
        if level.is_empty() {
            level.append(&mut links);
        }
    }
    Ok(files)
}

fn list_one((folder_name, folder): Named) -> Result<Listing, Error> {
    let named = |(path, kind, is_link): Listed| {
        let name =
            [&folder_name, "/", &path.file_name().unwrap_or_default().to_string_lossy()].concat();
        (name, folder.at(path), kind, is_link)
    };
    let entries = folder.files.list(&folder.path).at(folder.path.display())?;
    let mut entries = Vec::from_iter(entries.into_iter().map(named));
    entries.sort_unstable_by(|a, b| (&a.0, &a.1.path).cmp(&(&b.0, &b.1.path)));

    let mut listing = Listing::default();
    if entries.is_empty() && folder.path.ends_with("cur") {
        listing.account.ignore(folder_name, "an empty folder");
    }
    for (name, place, kind, is_link) in entries {
        match kind {
            Kind::File => listing.files.push((name, place)),
            Kind::BrokenLink => listing.account.skip(name, "a broken link"),
            Kind::Special => listing.account.ignore(name, "not a regular file"),
            _ if holds_no_mail(paths::split(&name).1, &place) => {
                listing.account.ignore(name, "a hidden folder");
            }
            _ if is_link => listing.links_to_folders.push((name, place)),
            _ => listing.folders.push((name, place)),
        }
    }
    Ok(listing)
}

fn holds_no_mail(name: &str, folder: &Place) -> bool {
    let has = |part| folder.at(folder.path.join(part)).is_folder();
    paths::is_hidden_folder(name) && !(has("cur") || has("new"))
}
