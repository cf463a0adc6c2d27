//! Keeps a second run from writing the same output.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::stage::HIDDEN_PREFIX;

/// The output itself is replaced whole, so the lock is on a hidden file. The system releases it
/// however the run ends.
pub(crate) struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    /// `None` if another run holds it. The hidden file is made in `home`.
    pub(crate) fn take(output: &Path, home: &Path) -> io::Result<Option<Lock>> {
        let name = output.file_name().unwrap_or_default().to_string_lossy();
        // Short enough for any file system, whatever the output is called.
        let path =
            home.join(format!("{HIDDEN_PREFIX}{}.lock", &name[..name.floor_char_boundary(200)]));
        let file = File::options().read(true).append(true).create(true).open(&path)?;
        // A file system without locks is no reason to refuse the only run.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Ok(None);
        }
        // Its last holder may have removed the file since it was opened, and a third run made it again.
        let held = Handle::from_file(file)?;
        let is_current = Handle::from_path(&path).is_ok_and(|current| current == held);
        Ok(is_current.then(|| Lock { path, _held: held }))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that is left behind does no harm.
        let _ = fs::remove_file(&self.path);
    }
}
