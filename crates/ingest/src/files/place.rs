//! The one interface through which files are reached, whether on a disk or in memory.

use std::fmt::Debug;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A tree of files and folders.
pub trait Files: Debug + Send + Sync {
    /// What is at `path`, after following links, if anything is.
    fn kind(&self, path: &Path) -> Option<Kind>;
    /// What a folder holds, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<Listed>>;
    /// Opens a file at its start.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Opened>>;
    /// The size of a regular file. A pipe has none.
    fn size(&self, path: &Path) -> Option<u64>;
    /// The canonical path, which is the same for every path to one file or folder.
    fn real_path(&self, path: &Path) -> Option<PathBuf>;
}

/// An open file.
pub trait Opened: Read + Seek {}

impl<T: Read + Seek> Opened for T {}

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A regular file.
    File,
    /// A folder.
    Folder,
    /// A pipe or a device.
    Special,
    /// A link to nothing that can be reached.
    BrokenLink,
}

/// One entry of a folder: its path, what it leads to, and whether it is a link.
pub type Listed = (PathBuf, Kind, bool);

/// A path, and the file tree that it belongs to.
#[derive(Clone, Debug)]
pub(crate) struct FilePlace {
    pub files: Arc<dyn Files>,
    pub path: PathBuf,
}

impl FilePlace {
    /// Another path in the same tree.
    pub(crate) fn at(&self, path: PathBuf) -> FilePlace {
        FilePlace { files: self.files.clone(), path }
    }

    pub(crate) fn kind(&self) -> Option<Kind> {
        self.files.kind(&self.path)
    }

    pub(crate) fn is_folder(&self) -> bool {
        self.kind() == Some(Kind::Folder)
    }

    pub(crate) fn open(&self) -> io::Result<Box<dyn Opened>> {
        self.files.open(&self.path)
    }

    pub(crate) fn size(&self) -> Option<u64> {
        self.files.size(&self.path)
    }

    pub(crate) fn real_path(&self) -> Option<PathBuf> {
        self.files.real_path(&self.path)
    }

    /// The last component of its path, with which the ids of its messages start.
    pub(crate) fn name(&self) -> String {
        let named = |path: &Path| path.file_name().map(|name| name.to_string_lossy().into_owned());
        named(&self.path).or_else(|| named(&self.real_path()?)).unwrap_or_else(|| ".".to_owned())
    }
}
