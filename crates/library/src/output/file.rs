//! Writes a file whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use spamlab_advice::{Advice, Setting, advice};

use super::lock::Lock;
use super::probe;
use crate::{Error, Result};

/// Work in progress hides under this prefix, beside its destination.
pub(super) const STAGING_PREFIX: &str = ".spamlab-";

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
            probe::absent(path)?;
            let folder = parent(path);
            require(
                folder.is_dir(),
                format!(
                    "cannot write {name}: there is no folder {}. Create it first",
                    folder.display()
                ),
            )?;
            probe::writable_in(folder, path)?;
            return Ok(OutputFile { path: path.to_owned(), replace: force });
        };
        require(
            real.is_file(),
            format!("cannot write {name}: it is a folder or a device. Give a file name"),
        )?;
        refuse_input(&real, inputs)?;
        require(
            force,
            advice![format!("{name} already exists. Add "), Setting::Force, " to replace it"],
        )?;
        probe::writable_in(parent(&real), path)?;
        Ok(OutputFile { path: real, replace: true })
    }

    /// For a file that is written again and again: no other run may have it meanwhile.
    pub(crate) fn lock(&self) -> Result<Lock> {
        let lock = Lock::take(&self.path, parent(&self.path));
        lock.map_err(|cause| not_written(&self.path, &cause))?.ok_or_else(|| {
            let name = self.path.display();
            Error::output(format!(
                "another run is writing {name}. End that one, or choose another output"
            ))
        })
    }

    /// Gives the file what `content` writes, or on any error leaves it as it was.
    pub fn write(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let staged = || {
            let staged = tempfile::Builder::new()
                .prefix(STAGING_PREFIX)
                .make_in(parent(&self.path), |path| File::create_new(path))?;
            fill(staged.as_file(), content)?;
            if let Ok(old) = self.path.metadata() {
                staged.as_file().set_permissions(old.permissions())?;
            }
            let placed = if self.replace {
                staged.persist(&self.path)
            } else {
                staged.persist_noclobber(&self.path)
            };
            placed.map(drop).map_err(io::Error::from)
        };
        staged().map_err(|cause| not_written(&self.path, &cause))
    }
}

pub(super) fn require(condition: bool, otherwise: impl Into<Advice>) -> Result<()> {
    if condition { Ok(()) } else { Err(Error::output(otherwise)) }
}

pub(super) fn not_written(path: &Path, cause: &io::Error) -> Error {
    Error::output(format!("cannot write {}, so it is left as it was: {cause}", path.display()))
}

/// Returns once the content is on the disk, so that a rename never publishes a part of it.
pub(super) fn fill(
    file: &File,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, file);
    content(&mut out)?;
    out.flush()?;
    file.sync_all()
}

pub(super) fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// `real` is the canonical path of an existing file that is about to be replaced.
pub(super) fn refuse_input(real: &Path, inputs: &[PathBuf]) -> Result<()> {
    let mut inputs = inputs.iter().filter_map(|input| input.canonicalize().ok());
    require(
        !inputs.any(|input| real.starts_with(input)),
        format!(
            "{} is part of the input, which is never overwritten. Choose another output",
            real.display()
        ),
    )
}
