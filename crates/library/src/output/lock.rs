//! Keeps a second run from writing the same output.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::file::STAGING_PREFIX;

/// The output itself is replaced whole, so the lock is on a hidden file. The system releases it
/// however the run ends.
pub(crate) struct Lock {
    path: PathBuf,
    _held: File,
}

impl Lock {
    /// `None` if another run holds it. The hidden file is made in `home`.
    pub(crate) fn take(output: &Path, home: &Path) -> io::Result<Option<Lock>> {
        let name = output.file_name().unwrap_or_default().to_string_lossy();
        // Short enough for any file system, whatever the output is called.
        let path =
            home.join(format!("{STAGING_PREFIX}{}.lock", &name[..name.floor_char_boundary(200)]));
        let file = File::options().append(true).create(true).open(&path)?;
        // A file system without locks is no reason to refuse the only run. If the file is gone, its
        // last holder was just finishing.
        let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !path.exists();
        Ok((!is_taken).then(|| Lock { path, _held: file }))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that is left behind does no harm.
        let _ = fs::remove_file(&self.path);
    }
}
