//! Finds out before the work whether its result may be written, and can be.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use spamlab_common::Advice;
use tempfile::{Builder, NamedTempFile};

use super::stage::HIDDEN_PREFIX;
use crate::{Error, ErrorKind::Output, Result};

pub(super) fn refusal(advice: impl Into<Advice>) -> Error {
    Error::new(Output, advice)
}

pub(super) fn require(condition: bool, otherwise: impl Into<Advice>) -> Result<()> {
    if condition { Ok(()) } else { Err(refusal(otherwise)) }
}

pub(super) fn not_written(path: &Path, cause: &io::Error) -> Error {
    refusal(format!("cannot write {}, so it is left as it was: {cause}", path.display()))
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

/// `output` will be made inside `folder`, which exists.
pub(super) fn writable_in(folder: &Path, output: &Path) -> Result<()> {
    let probe = Builder::new().prefix(HIDDEN_PREFIX).make_in(folder, |path| File::create_new(path));
    // A full disk still lets an empty file be made. Its name goes first, in case the write is fatal.
    let written = probe.and_then(|probe| probe.into_file().write_all(b"?"));
    written.map_err(|cause| not_written(output, &cause))
}

/// For an output that could not be opened: only its being absent is a good reason for that.
pub(super) fn absent(output: &Path) -> Result<()> {
    match output.symlink_metadata() {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
        Err(cause) => Err(not_written(output, &cause)),
        Ok(_) if output.exists() => Ok(()),
        Ok(_) => Err(not_written(output, &io::Error::other("it is a link that leads nowhere"))),
    }
}

/// For a folder that will be made, with any that are missing above it.
pub(super) fn new_folder(output: &Path) -> Result<()> {
    absent(output)?;
    let nearest = parent(output).ancestors().find(|folder| folder.symlink_metadata().is_ok());
    writable_in(nearest.unwrap_or(Path::new(".")), output)
}

/// Not so for the current folder, for a mounted volume, or below a folder that is read-only.
pub(super) fn can_be_exchanged(folder: &Path) -> bool {
    let here = std::env::current_dir().and_then(std::fs::canonicalize);
    let probe = |home| {
        Builder::new().prefix(HIDDEN_PREFIX).tempfile_in(home).map(NamedTempFile::into_temp_path)
    };
    let (Ok(inside), Ok(outside)) = (probe(folder), probe(parent(folder))) else { return false };
    !here.is_ok_and(|here| here.starts_with(folder)) && std::fs::rename(&inside, &outside).is_ok()
}
