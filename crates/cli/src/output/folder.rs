//! Writes a folder of files that belong together: all of the new ones, or none.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::file::{STAGING_PREFIX, fill, parent, refuse_input};

pub(crate) type Content<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'a>;

pub(crate) struct OutputFolder {
    path: PathBuf,
    /// Files already there that are not ours to replace.
    kept: Vec<PathBuf>,
}

impl OutputFolder {
    /// `is_ours` knows the names of the files that a run may write, and so may replace.
    pub(crate) fn claim(
        path: &Path,
        force: bool,
        inputs: &[PathBuf],
        is_ours: fn(&str) -> bool,
    ) -> Result<OutputFolder> {
        let name = path.display();
        let Ok(real) = path.canonicalize() else {
            return Ok(OutputFolder { path: path.to_owned(), kept: Vec::new() });
        };
        ensure!(real.is_dir(), "{name} is a file. Give a new or empty folder");
        let here = std::env::current_dir().and_then(fs::canonicalize);
        ensure!(
            !here.is_ok_and(|here| here == real),
            "{name} is the current folder, which cannot be replaced in one step. Give a new one, such as -o split"
        );
        let mut kept = Vec::new();
        for entry in fs::read_dir(&real).with_context(|| format!("cannot read {name}"))? {
            let entry = entry?;
            ensure!(
                !entry.file_type()?.is_dir(),
                "{name} holds other folders, and cannot be replaced in one step. Give a new or empty one"
            );
            if entry.file_name().to_str().is_some_and(is_ours) {
                refuse_input(&entry.path(), inputs)?;
                refuse_input(&entry.path().canonicalize().unwrap_or_default(), inputs)?;
                ensure!(
                    force,
                    "{} already exists. Add --force to replace it",
                    path.join(entry.file_name()).display()
                );
            } else {
                kept.push(entry.file_name().into());
            }
        }
        Ok(OutputFolder { path: real, kept })
    }

    pub(crate) fn write(&self, files: Vec<(String, Content)>) -> Result<()> {
        self.stage_and_swap(files).with_context(|| {
            format!("cannot write {}, so it is left as it was", self.path.display())
        })
    }

    fn stage_and_swap(&self, files: Vec<(String, Content)>) -> io::Result<()> {
        fs::create_dir_all(parent(&self.path))?;
        let staged =
            tempfile::Builder::new().prefix(STAGING_PREFIX).tempdir_in(parent(&self.path))?;
        files.into_par_iter().try_for_each(|(name, content)| {
            fill(&File::create_new(staged.path().join(name))?, content)
        })?;
        let Ok(old) = self.path.metadata() else { return fs::rename(staged.path(), &self.path) };
        for name in &self.kept {
            let (from, to) = (self.path.join(name), staged.path().join(name));
            fs::hard_link(&from, &to).or_else(|_| fs::copy(&from, &to).map(drop))?;
        }
        fs::set_permissions(staged.path(), old.permissions())?;
        // The old folder takes the staged one's name, and is removed with it.
        exchange(staged.path(), &self.path)
    }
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
