//! The one writer. It makes an output in a hidden folder that only its owner can enter, with the
//! mode that it is to keep.

use std::fs::{self, DirBuilder, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::{Access, Content};

/// Starts the name of everything hidden that spamlab puts beside an output.
pub(super) const HIDDEN_PREFIX: &str = ".spamlab-";

/// Removed when it is dropped, with whatever is still in it.
pub(super) struct Stage(TempDir);

impl Stage {
    /// `home` is on the output's file system, so that a rename can publish it.
    pub(super) fn new(home: &Path) -> io::Result<Stage> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        builder.prefix(HIDDEN_PREFIX).tempdir_in(home).map(Stage)
    }

    /// Where the output is to be made.
    pub(super) fn output(&self) -> PathBuf {
        self.0.path().join("output")
    }

    /// Lets the group of the file that the output replaces go on reading it, if its owner let that
    /// group in on purpose: by changing the group, or by a mode that a new file would not get.
    #[cfg(unix)]
    pub(super) fn keep_chosen_group(&self, replaced: &Path) -> io::Result<()> {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
        const GROUP_READS: u32 = 0o040;
        const OTHERS_READ: u32 = 0o004;
        let Ok(old) = replaced.metadata() else { return Ok(()) };
        let usual = File::create_new(self.0.path().join("usual"))?.metadata()?;
        let is_chosen =
            old.gid() != usual.gid() || old.mode() != usual.mode() && old.mode() & OTHERS_READ == 0;
        if is_chosen && old.uid() == usual.uid() && old.mode() & GROUP_READS != 0 {
            chown(self.output(), None, Some(old.gid())).map_err(|cause| {
                io::Error::other(format!(
                    "its group cannot be kept ({cause}). Join that group, or delete the file"
                ))
            })?;
            let mode = self.output().metadata()?.mode() | GROUP_READS;
            fs::set_permissions(self.output(), fs::Permissions::from_mode(mode))?;
        }
        Ok(())
    }

    /// Leaves it on the disk, because it holds something of the user's.
    pub(super) fn keep(self) -> PathBuf {
        self.0.keep()
    }
}

/// Returns once the content is on the disk, so that a rename never publishes a part of it.
pub(super) fn create_file(path: &Path, content: Content) -> io::Result<()> {
    let mut options = File::options();
    if content.access == Access::Private {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let file = options.write(true).create_new(true).open(path)?;
    let mut out = BufWriter::with_capacity(1 << 16, &file);
    content.write_to(&mut out)?;
    out.flush()?;
    file.sync_all()
}

pub(super) fn create_folder(path: &Path, access: Access) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    if access == Access::Private {
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    }
    builder.recursive(false).create(path)
}

/// Takes from `new` each permission that `old` lacks, so that replacing it lets nobody else in.
pub(super) fn narrow(new: &Path, old: &Path) -> io::Result<()> {
    let Ok(old) = old.metadata() else { return Ok(()) };
    let current = new.metadata()?.permissions();
    #[cfg(unix)]
    let narrowed = {
        use std::os::unix::fs::PermissionsExt;
        fs::Permissions::from_mode(current.mode() & (old.permissions().mode() | !0o777))
    };
    #[cfg(not(unix))]
    let narrowed = old.permissions();
    // Some file systems have one mode for everything, and refuse to set it.
    if narrowed == current { Ok(()) } else { fs::set_permissions(new, narrowed) }
}
