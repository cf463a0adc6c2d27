//! Writes a file whole or not at all.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use spamlab_common::{Setting, advice};
use tempfile::TempPath;

use super::checks::{self, not_written, parent, require};
use super::lock::Lock;
use super::stage::{self, Stage};
use crate::{Content, Result};

/// A path that may be written. Claim it before the work starts, so that a refusal comes at once.
pub struct OutputFile {
    path: PathBuf,
    replace: bool,
}

impl OutputFile {
    /// An existing file is replaced only with `force`, and never if it is part of `inputs`.
    pub fn claim(path: impl AsRef<Path>, force: bool, inputs: &[PathBuf]) -> Result<OutputFile> {
        let path = path.as_ref();
        let name = path.display();
        require(path != "-", "this cannot go to standard output. Give a file name")?;
        let Ok(real) = path.canonicalize() else {
            let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
            require(
                !names_folder,
                format!("cannot write {name}: it names a folder. Give a file name"),
            )?;
            checks::absent(path)?;
            let folder = parent(path);
            require(
                folder.is_dir(),
                format!(
                    "cannot write {name}: there is no folder {}. Create it first",
                    folder.display()
                ),
            )?;
            checks::writable_in(folder, path)?;
            return Ok(OutputFile { path: path.to_owned(), replace: force });
        };
        require(
            real.is_file(),
            format!("cannot write {name}: it is a folder or a device. Give a file name"),
        )?;
        checks::refuse_input(&real, inputs)?;
        require(
            force,
            advice![format!("{name} already exists. Add "), Setting::Force, " to replace it"],
        )?;
        checks::writable_in(parent(&real), path)?;
        Ok(OutputFile { path: real, replace: true })
    }

    /// Its path, spelled the same however it was typed.
    #[cfg(feature = "cli")]
    pub(crate) fn place(&self) -> PathBuf {
        let folder = parent(&self.path).canonicalize().unwrap_or_default();
        folder.join(self.path.file_name().unwrap_or_default())
    }

    /// For a file that is read and written again: no other run may have it meanwhile. It waits for
    /// such a run as long as `patience`.
    pub(crate) fn lock(&self, patience: Duration) -> Result<Lock> {
        let began = Instant::now();
        loop {
            let taken = Lock::take(&self.path, parent(&self.path));
            if let Some(lock) = taken.map_err(|cause| not_written(&self.path, &cause))? {
                return Ok(lock);
            }
            let name = self.path.display();
            require(
                began.elapsed() < patience,
                format!("another run is writing {name}. End that one, or choose another output"),
            )?;
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// Writes the whole content, or on any error leaves the file as it was.
    pub fn write(&self, content: Content) -> Result<()> {
        let publish = || {
            let stage = Stage::new(parent(&self.path))?;
            stage::create_file(&stage.output(), content)?;
            stage::narrow(&stage.output(), &self.path)?;
            #[cfg(unix)]
            stage.keep_chosen_group(&self.path)?;
            let staged = TempPath::try_from_path(stage.output())?;
            let placed = if self.replace {
                staged.persist(&self.path)
            } else {
                staged.persist_noclobber(&self.path)
            };
            placed.map_err(io::Error::from)
        };
        publish().map_err(|cause| not_written(&self.path, &cause))
    }
}
