//! Reads from the disk.

use std::ffi::OsStr;
use std::fs::{self, File, FileType};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use memmap2::MmapMut;
use spamlab_ingest::{Files, Kind, Listed, Opened, Source};

#[derive(Debug)]
struct Disk;

pub(crate) fn files() -> Arc<dyn Files> {
    Arc::new(Disk)
}

/// Reads `PATH` or `LABEL=PATH` as the command does.
pub fn parse_source(argument: &OsStr) -> Source {
    Source::parse(argument, files(), std::env::home_dir())
}

impl Files for Disk {
    fn kind(&self, path: &Path) -> Option<Kind> {
        let found = path.metadata().ok().map(|found| kind_of(found.file_type()));
        found.or_else(|| path.is_symlink().then_some(Kind::BrokenLink))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Listed>> {
        let listed = |entry: fs::DirEntry| {
            let path = entry.path();
            let found = entry.file_type()?;
            let kind = if found.is_symlink() { self.kind(&path) } else { Some(kind_of(found)) };
            Ok((path, kind.unwrap_or(Kind::BrokenLink), found.is_symlink()))
        };
        fs::read_dir(folder)?.map(|entry| listed(entry?)).collect()
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Opened>> {
        Ok(Box::new(File::open(path)?))
    }

    fn size(&self, path: &Path) -> Option<u64> {
        path.metadata().ok().filter(fs::Metadata::is_file).map(|file| file.len())
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok()
    }
}

fn kind_of(found: FileType) -> Kind {
    if found.is_file() {
        Kind::File
    } else if found.is_dir() {
        Kind::Folder
    } else {
        Kind::Special
    }
}

/// A file that does not exist yet is empty.
pub(crate) fn read_so_far(path: &Path) -> io::Result<String> {
    match fs::read_to_string(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        read => read,
    }
}

/// As much of a file as `needed` makes of its first `header` bytes, or else all. It is read from one
/// opening and not mapped, so replacing the file meanwhile can neither mix two files unnoticed nor
/// crash the program.
pub(crate) fn read_large(
    path: &Path,
    header: usize,
    needed: fn(&[u8]) -> Option<usize>,
) -> io::Result<Held> {
    const HUGE_PAGE: usize = 2 << 20;
    // A pipe or a device might never end.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut file = File::open(path)?;
    let mut start = Vec::with_capacity(header);
    let size = usize::try_from(file.metadata()?.len()).map_err(io::Error::other)?;
    file.by_ref().take(header as u64).read_to_end(&mut start)?;
    let size = needed(&start).map_or(size, |needed| needed.min(size)).max(start.len());
    // Getting the memory in small pages would take much of the time to filter one mail.
    let room = if size > HUGE_PAGE / 8 { size.next_multiple_of(HUGE_PAGE) } else { size };
    let mut bytes = MmapMut::map_anon(room)?;
    #[cfg(target_os = "linux")]
    let _ = bytes.advise(memmap2::Advice::HugePage);
    bytes[..start.len()].copy_from_slice(&start);
    file.read_exact(&mut bytes[start.len()..size])?;
    Ok(Held { bytes, size })
}

/// What was read of a large file.
pub(crate) struct Held {
    bytes: MmapMut,
    size: usize,
}

impl AsRef<[u8]> for Held {
    fn as_ref(&self) -> &[u8] {
        &self.bytes[..self.size]
    }
}
