//! Writes a folder of files that belong together: all of the new ones, or none.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rayon::prelude::*;
use spamlab_advice::{Setting, advice};

use super::file::{STAGING_PREFIX, fill, not_written, parent, refuse_input, require};
use super::lock::Lock;
use super::probe;
use crate::{Error, Result};

/// Marks a folder as one that spamlab wrote.
pub(crate) const SUMMARY_FILE: &str = "split.json";

pub(crate) type Content<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'a>;

pub(crate) struct OutputFolder {
    path: PathBuf,
    is_ours: fn(&str) -> bool,
    /// It can be added to but not exchanged: it is the current folder, holds other folders, or
    /// cannot be renamed.
    stays: bool,
    /// When the split that was there at the claim was written.
    found: Option<SystemTime>,
}

impl OutputFolder {
    /// `is_ours` knows the names of the files that a run may write, and so may replace.
    /// This run writes those that end in `extension`.
    pub(crate) fn claim(
        path: &Path,
        force: bool,
        inputs: &[PathBuf],
        is_ours: fn(&str) -> bool,
        extension: &str,
    ) -> Result<OutputFolder> {
        let name = path.display();
        let Ok(real) = path.canonicalize() else {
            probe::new_folder(path)?;
            return Ok(OutputFolder { path: path.to_owned(), is_ours, stays: false, found: None });
        };
        require(real.is_dir(), format!("{name} is a file. Give a new or empty folder"))?;
        probe::writable_in(&real, path)?;
        let found = written_at(&real);
        let here = std::env::current_dir().and_then(fs::canonicalize);
        let entries = fs::read_dir(&real).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let entries =
            entries.map_err(|cause| Error::output(format!("cannot read {name}: {cause}")))?;
        let stays = here.is_ok_and(|here| here == real)
            || entries.iter().any(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
            || !can_move_out(&real);
        let mut old = Vec::new();
        for entry in entries.iter().filter(|entry| is_ours(&entry.file_name().to_string_lossy())) {
            refuse_input(&entry.path(), inputs)?;
            refuse_input(&entry.path().canonicalize().unwrap_or_default(), inputs)?;
            old.push(entry.file_name().to_string_lossy().into_owned());
        }
        if !old.is_empty() {
            old.sort();
            let holds = format!("{name} already holds {}", old.join(", "));
            let new_folder = || advice!["a new folder, such as ", Setting::Output.to("split")];
            let cause = ", and a split can be replaced in one step only in a folder of its own. \
                Remove the old split's files, or give ";
            require(!stays, advice![&*holds, cause, new_folder()])?;
            // Replacing a file is what `force` is for. Deleting one that we never wrote is not.
            let may_replace = real.join(SUMMARY_FILE).exists()
                || old.iter().all(|file| file.ends_with(extension));
            let cause = ", which spamlab did not write, so it is left alone. Give ";
            require(may_replace, advice![&*holds, cause, new_folder()])?;
            require(force, advice![holds, ". Add ", Setting::Force, " to replace them all"])?;
        }
        Ok(OutputFolder { path: real, is_ours, stays, found })
    }

    pub(crate) fn write(&self, files: Vec<(String, Content)>) -> Result<()> {
        self.stage_and_swap(files).map_err(|cause| not_written(&self.path, &cause))
    }

    fn stage_and_swap(&self, files: Vec<(String, Content)>) -> io::Result<()> {
        let home = if self.stays { &self.path } else { parent(&self.path) };
        fs::create_dir_all(home)?;
        let staged = tempfile::Builder::new().prefix(STAGING_PREFIX).tempdir_in(home)?;
        let names: Vec<String> = files.iter().map(|(name, _)| name.clone()).collect();
        files.into_par_iter().try_for_each(|(name, content)| {
            fill(&File::create_new(staged.path().join(name))?, content)
        })?;
        let lock = Lock::take(&self.path, home)?;
        if lock.is_none() || written_at(&self.path) != self.found {
            return Err(io::Error::other(
                "another run has put a split there. Choose another folder",
            ));
        }
        if self.stays {
            // No old file is there to be mixed with these, and the last one marks them complete.
            let publish = |name| fs::rename(staged.path().join(name), self.path.join(name));
            return names.iter().try_for_each(publish);
        }
        let Ok(old) = self.path.metadata() else { return fs::rename(staged.path(), &self.path) };
        for entry in fs::read_dir(&self.path)? {
            let name = entry?.file_name();
            if !(self.is_ours)(&name.to_string_lossy()) {
                let (from, to) = (self.path.join(&name), staged.path().join(&name));
                fs::hard_link(&from, &to).or_else(|_| fs::copy(&from, &to).map(drop))?;
            }
        }
        fs::set_permissions(staged.path(), old.permissions())?;
        // The old folder takes the staged one's name, and is removed with it.
        exchange(staged.path(), &self.path)
    }
}

fn written_at(folder: &Path) -> Option<SystemTime> {
    folder.join(SUMMARY_FILE).metadata().and_then(|file| file.modified()).ok()
}

/// Not so for a mounted volume, or below a folder that is read-only.
pub(super) fn can_move_out(folder: &Path) -> bool {
    let probe = |home| tempfile::Builder::new().prefix(STAGING_PREFIX).tempfile_in(home);
    let (Ok(inside), Ok(outside)) = (probe(folder), probe(parent(folder))) else { return false };
    let (inside, outside) = (inside.into_temp_path(), outside.into_temp_path());
    fs::rename(&inside, &outside).is_ok()
}

pub(super) fn exchange(new: &Path, old: &Path) -> io::Result<()> {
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
