//! Writes folders that belong together, inside one folder that may hold other things.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use spamlab_advice::{Setting, advice};

use super::file::{STAGING_PREFIX, fill, not_written, parent, refuse_input, require};
use super::folder::{Content, can_move_out, exchange};
use super::probe;
use crate::Result;

pub(crate) struct OutputTree {
    path: PathBuf,
    folders: &'static [&'static str],
    /// An earlier run's folders are there, and nothing else.
    replace: bool,
}

impl OutputTree {
    /// `files` are all that may be replaced, each in one of `folders`.
    pub(crate) fn claim(
        path: &Path,
        force: bool,
        inputs: &[PathBuf],
        folders: &'static [&'static str],
        files: &[&str],
    ) -> Result<OutputTree> {
        let name = path.display();
        let Ok(real) = path.canonicalize() else {
            probe::new_folder(path)?;
            return Ok(OutputTree { path: path.to_owned(), folders, replace: false });
        };
        require(real.is_dir(), format!("{name} is a file. Give a new folder"))?;
        probe::writable_in(&real, path)?;
        let Some(old) = folders.iter().find(|folder| real.join(folder).exists()) else {
            return Ok(OutputTree { path: real, folders, replace: false });
        };
        let holds = format!("{name} already holds {old}");
        for entry in entries(&real, folders).map_err(|cause| not_written(path, &cause))? {
            refuse_input(&real.join(&entry), inputs)?;
            require(
                files.iter().any(|file| entry == Path::new(file)) && real.join(&entry).is_file(),
                format!(
                    "{holds}, and also {}, which spamlab did not write. Give a new folder",
                    entry.display()
                ),
            )?;
        }
        let here = std::env::current_dir().and_then(fs::canonicalize);
        require(
            !here.is_ok_and(|here| here.starts_with(&real)) && can_move_out(&real),
            format!("{holds}, and cannot be replaced in one step from here. Give a new folder"),
        )?;
        require(force, advice![holds, ". Add ", Setting::Force, " to replace it all"])?;
        Ok(OutputTree { path: real, folders, replace: true })
    }

    pub(crate) fn write(&self, files: Vec<(&str, Content)>) -> Result<()> {
        self.stage_and_swap(files).map_err(|cause| not_written(&self.path, &cause))
    }

    fn stage_and_swap(&self, files: Vec<(&str, Content)>) -> io::Result<()> {
        let is_added_to = self.path.exists() && !self.replace;
        let home = if is_added_to { &self.path } else { parent(&self.path) };
        fs::create_dir_all(home)?;
        let staged = tempfile::Builder::new().prefix(STAGING_PREFIX).tempdir_in(home)?;
        self.folders.iter().try_for_each(|folder| fs::create_dir(staged.path().join(folder)))?;
        for (name, content) in files {
            fill(&File::create_new(staged.path().join(name))?, content)?;
        }
        if is_added_to {
            // A rename onto a folder that holds files fails, so two runs cannot mix theirs.
            let publish = |folder| fs::rename(staged.path().join(folder), self.path.join(folder));
            self.folders.iter().try_for_each(publish)
        } else if self.replace {
            fs::set_permissions(staged.path(), self.path.metadata()?.permissions())?;
            exchange(staged.path(), &self.path)
        } else {
            fs::rename(staged.path(), &self.path)
        }
    }
}

/// What is in `root`, with the content of each of `folders` in its place.
fn entries(root: &Path, folders: &[&str]) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(root)? {
        let entry = entry?;
        let name = PathBuf::from(entry.file_name());
        if entry.file_type()?.is_dir() && folders.iter().any(|folder| name == Path::new(folder)) {
            found.extend(entries(&entry.path(), &[])?.iter().map(|inner| name.join(inner)));
        } else {
            found.push(name);
        }
    }
    Ok(found)
}
