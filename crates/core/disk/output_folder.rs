//! Writes a folder of files that belong together: all of the new ones, or none.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::iter::chain;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rayon::prelude::*;
use spamlab_common::{Setting, advice};

use super::checks::{self, not_written, parent, require};
use super::lock::Lock;
use super::stage::{self, HIDDEN_PREFIX, Stage};
use crate::{Access, NamedContent, Result};

/// What a kind of output consists of.
pub(crate) struct Layout {
    /// Such as "split".
    pub name: &'static str,
    pub subfolders: &'static [&'static str],
    /// Whether a file is one that a run may write, and so may replace.
    pub is_ours: fn(&str) -> bool,
    /// Whether it may be replaced while other files lie with it. They are kept.
    pub tolerates_others: bool,
}

pub(crate) struct OutputFolder {
    path: PathBuf,
    layout: &'static Layout,
    /// What an earlier run had left there at the claim.
    earlier: BTreeMap<String, SystemTime>,
}

/// What a folder holds, with the content of each of the layout's subfolders in its place.
#[derive(Default)]
struct Listing {
    /// With the time at which each was written.
    ours: BTreeMap<String, SystemTime>,
    others: Vec<PathBuf>,
    has_subfolders: bool,
    has_other_folders: bool,
}

impl OutputFolder {
    /// An earlier run's files are replaced only with `force`, and never if they are among `inputs`.
    pub(crate) fn claim(
        path: &Path,
        layout: &'static Layout,
        force: bool,
        inputs: &[PathBuf],
    ) -> Result<OutputFolder> {
        let name = path.display();
        let Ok(real) = path.canonicalize() else {
            checks::new_folder(path)?;
            return Ok(OutputFolder { path: path.to_owned(), layout, earlier: BTreeMap::new() });
        };
        require(real.is_dir(), format!("{name} is a file. Give a new or empty folder"))?;
        checks::writable_in(&real, path)?;
        let listing = Listing::of(&real, layout).map_err(|cause| not_written(path, &cause))?;
        for file in listing.ours.keys().map(|file| real.join(file)) {
            checks::refuse_input(&file, inputs)?;
            checks::refuse_input(&file.canonicalize().unwrap_or_default(), inputs)?;
        }
        if listing.has_earlier() {
            let holds = format!("{name} already holds the files of a {}", layout.name);
            if let Some(obstacle) = listing.obstacle(&real, layout) {
                return Err(checks::refusal(format!("{holds}, and {obstacle}")));
            }
            require(force, advice![holds, ". Add ", Setting::Force, " to replace them"])?;
        }
        Ok(OutputFolder { path: real, layout, earlier: listing.ours })
    }

    /// The files that writing will replace.
    pub(crate) fn earlier_files(&self) -> impl Iterator<Item = &str> {
        self.earlier.keys().map(String::as_str)
    }

    /// A folder is private if all of its files are.
    pub(crate) fn write(&self, files: Vec<NamedContent>) -> Result<()> {
        self.publish(files).map_err(|cause| not_written(&self.path, &cause))
    }

    fn publish(&self, files: Vec<NamedContent>) -> io::Result<()> {
        // The work may have taken minutes, in which anything can have happened to the folder.
        let before = Listing::of(&self.path, self.layout)?;
        let obstacle =
            self.path.exists().then(|| before.obstacle(&self.path, self.layout)).flatten();
        let is_added_to = obstacle.is_some();
        if let Some(obstacle) = obstacle
            && before.has_earlier()
        {
            return Err(io::Error::other(obstacle));
        }
        let home = if is_added_to { &self.path } else { parent(&self.path) };
        fs::create_dir_all(home)?;
        let stage = Stage::new(home)?;
        let entries = self.make(&stage.output(), files)?;

        let lock = Lock::take(&self.path, home)?;
        let now = Listing::of(&self.path, self.layout)?;
        if lock.is_none() || now.ours != self.earlier {
            let kind = self.layout.name;
            return Err(io::Error::other(format!(
                "another run has changed the {kind} there. Choose another folder"
            )));
        }
        if is_added_to {
            // No old file is there to be mixed with these, and the last one marks them complete.
            move_all_or_none(&entries, &stage.output(), &self.path)
        } else if self.path.exists() {
            self.replace(stage, &now)
        } else {
            fs::rename(stage.output(), &self.path)
        }
    }

    /// Returns the names directly inside `staged`, in the order in which to publish them.
    fn make(&self, staged: &Path, files: Vec<NamedContent>) -> io::Result<Vec<String>> {
        let subfolders = self.layout.subfolders;
        for folder in chain(&[""], subfolders) {
            let mut inside = files.iter().filter(|(name, ..)| name.starts_with(folder));
            let is_private = inside.all(|(_, content)| content.access == Access::Private);
            let path = staged.join(folder);
            stage::create_folder(&path, if is_private { Access::Private } else { Access::Shared })?;
            stage::narrow(&path, &self.path.join(folder))?;
        }
        let at_top = files.iter().map(|(name, _)| name.as_str()).filter(|name| !name.contains('/'));
        let entries = subfolders.iter().copied().chain(at_top).map(String::from).collect();
        files.into_par_iter().try_for_each(|(name, content)| {
            let path = staged.join(&name);
            stage::create_file(&path, content)?;
            // A split in another format has other names.
            let folder = Path::new(&name).parent();
            let mut replaced = self.earlier_files().filter(|old| Path::new(old).parent() == folder);
            replaced.try_for_each(|old| stage::narrow(&path, &self.path.join(old)))
        })?;
        Ok(entries)
    }

    /// The user's other files are in the folder throughout, even if the run is killed.
    fn replace(&self, stage: Stage, listing: &Listing) -> io::Result<()> {
        let staged = stage.output();
        for name in &listing.others {
            let from = self.path.join(name);
            let to = staged.join(name);
            fs::hard_link(&from, &to).or_else(|_| fs::copy(&from, &to).map(drop))?;
        }
        if !listing.others.is_empty() {
            fs::set_permissions(&staged, self.path.metadata()?.permissions())?;
        }
        exchange(&staged, &self.path)?;
        // The stage now holds the old folder, to which something may have been added just now.
        let rescue = |name: &PathBuf| fs::rename(staged.join(name), self.path.join(name));
        let rescued = Listing::of(&staged, self.layout)
            .and_then(|old| old.others.iter().try_for_each(rescue));
        rescued.map_err(|cause| {
            io::Error::other(format!("{cause}. The old folder is in {}", stage.keep().display()))
        })
    }
}

impl Listing {
    fn of(root: &Path, layout: &Layout) -> io::Result<Listing> {
        let mut listing = Listing::default();
        let mut prefixes = Vec::from_iter(root.is_dir().then(String::new));
        while let Some(prefix) = prefixes.pop() {
            for entry in fs::read_dir(root.join(&prefix))? {
                let entry = entry?;
                let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
                let is_folder = entry.file_type()?.is_dir();
                if entry.file_name().to_string_lossy().starts_with(HIDDEN_PREFIX) {
                    // A run's lock or stage, which stays behind if that run is killed.
                } else if is_folder && layout.subfolders.contains(&&*name) {
                    listing.has_subfolders = true;
                    prefixes.push(name + "/");
                } else if !is_folder && (layout.is_ours)(&name) {
                    listing.ours.insert(name, entry.metadata()?.modified()?);
                } else {
                    listing.has_other_folders |= is_folder;
                    listing.others.push(Path::new(&prefix).join(entry.file_name()));
                }
            }
        }
        Ok(listing)
    }

    fn has_earlier(&self) -> bool {
        self.has_subfolders || !self.ours.is_empty()
    }

    /// Why the folder cannot be exchanged for a new one, and what to do.
    fn obstacle(&self, folder: &Path, layout: &Layout) -> Option<String> {
        if let Some(other) = self.others.first()
            && !layout.tolerates_others
        {
            let other = other.display();
            return Some(format!(
                "{other} lies there, which spamlab did not write. Give a new folder"
            ));
        }
        (self.has_other_folders || !checks::can_be_exchanged(folder)).then(|| {
            format!(
                "a {} can be replaced only in a folder of its own, from outside it. Give a new \
                 folder",
                layout.name
            )
        })
    }
}

fn move_all_or_none(names: &[String], from: &Path, to: &Path) -> io::Result<()> {
    for (moved, name) in names.iter().enumerate() {
        if let Err(cause) = fs::rename(from.join(name), to.join(name)) {
            // Removed, since a rename back may well fail as this one did.
            for path in names[..moved].iter().map(|name| to.join(name)) {
                let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
            }
            return Err(cause);
        }
    }
    Ok(())
}

fn exchange(new: &Path, old: &Path) -> io::Result<()> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        if renameat_with(CWD, new, CWD, old, RenameFlags::EXCHANGE).is_ok() {
            return Ok(());
        }
    }
    // Without an atomic exchange, the old folder is for a moment whole under this other name.
    let aside = new.with_extension("old");
    fs::rename(old, &aside)?;
    fs::rename(new, old).inspect_err(|_| drop(fs::rename(&aside, old)))?;
    fs::rename(aside, new)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_that_fails_leaves_none_of_the_files() {
        let [from, to] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        fs::write(from.path().join("train.csv"), "").unwrap();
        let names = ["train.csv", "missing.csv"].map(String::from);
        assert!(move_all_or_none(&names, from.path(), to.path()).is_err());
        assert_eq!(to.path().read_dir().unwrap().count(), 0);
    }
}
