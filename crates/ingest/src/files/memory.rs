use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytes::Bytes;
use itertools::Itertools;

use super::place::{FilePlace, Files, Kind, Listed, Opened};
use crate::paths;

/// Files held in memory, collected from pairs of path and content. Folders are implied by the
/// paths, and a path that ends in `/` is an empty folder.
#[derive(Debug, Default)]
pub struct Memory(BTreeMap<String, Bytes>);

impl<P: AsRef<Path>> FromIterator<(P, Vec<u8>)> for Memory {
    fn from_iter<I: IntoIterator<Item = (P, Vec<u8>)>>(files: I) -> Memory {
        let entry = |(path, bytes): (P, Vec<u8>)| {
            let end = if path.as_ref().to_string_lossy().ends_with('/') { "/" } else { "" };
            (key(path.as_ref()) + end, bytes.into())
        };
        Memory(files.into_iter().map(entry).collect())
    }
}

/// A tree of one file.
pub(crate) fn file(name: &str, bytes: Vec<u8>) -> FilePlace {
    FilePlace { files: Arc::new(Memory::from_iter([(name, bytes)])), path: name.into() }
}

fn key(path: &Path) -> String {
    paths::join("", &path.to_string_lossy())
}

impl Memory {
    /// The path of each file in `folder` or below it, relative to `folder`.
    fn below(&self, folder: &Path) -> impl Iterator<Item = &str> {
        let prefix = (key(folder) + "/").trim_start_matches('/').to_owned();
        self.0.range(prefix.clone()..).map_while(move |(path, _)| path.strip_prefix(&prefix))
    }
}

impl Files for Memory {
    fn kind(&self, path: &Path) -> Option<Kind> {
        let folder = || self.below(path).next().map(|_| Kind::Folder);
        self.size(path).map(|_| Kind::File).or_else(folder)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Listed>> {
        let names = self.below(folder).flat_map(|path| path.split('/').next()).unique();
        let paths = names.filter(|name| !name.is_empty()).map(|name| folder.join(name));
        Ok(paths.filter_map(|path| self.kind(&path).map(|kind| (path, kind, false))).collect())
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Opened>> {
        let bytes = self.0.get(&key(path)).ok_or(io::ErrorKind::NotFound)?;
        Ok(Box::new(Cursor::new(bytes.clone())))
    }

    fn size(&self, path: &Path) -> Option<u64> {
        self.0.get(&key(path)).map(|bytes| bytes.len() as u64)
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        // The address tells apart equal paths in two different trees.
        self.kind(path).map(|_| PathBuf::from(format!("{self:p}/{}", key(path))))
    }
}
