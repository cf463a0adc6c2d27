//! Finds out before the work whether its result can be written.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::file::{STAGING_PREFIX, not_written, parent};
use crate::Result;

/// `output` will be made inside `folder`, which exists.
pub(super) fn writable_in(folder: &Path, output: &Path) -> Result<()> {
    let probe = tempfile::Builder::new()
        .prefix(STAGING_PREFIX)
        .make_in(folder, |path| File::create_new(path));
    // A full disk still lets an empty file be made. Its name goes first, in case the write is fatal.
    probe
        .and_then(|probe| probe.into_file().write_all(b"?"))
        .map_err(|cause| not_written(output, &cause))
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
