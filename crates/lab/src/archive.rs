//! A browser saves one file at a time, so a folder leaves the lab as a zip, and may come back as one.

use std::io::{Cursor, Read, Write};
use std::path::Path;

use itertools::Itertools;
use spamlab::ingest::Kind;
use spamlab::{Access, NamedContent, Source};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::reply::Failure;

/// As much as the page takes in.
const MOST_BYTES: u64 = 200_000_000;

/// A zip of `files` inside `folder`. Unpacked, each has the permissions that the command gives it.
pub(crate) fn zipped(folder: &str, files: Vec<NamedContent>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        let mode = if content.access == Access::Private { 0o600 } else { 0o644 };
        let options = SimpleFileOptions::default().unix_permissions(mode);
        let path = Path::new(folder).join(name);
        zip.start_file(path.to_string_lossy(), options).expect("the names differ");
        zip.write_all(&content.into_bytes()).expect("memory takes any write");
    }
    zip.finish().expect("memory takes any write").into_inner()
}

/// Every file in `sources` whose name `is_wanted`, through folders and zips.
pub(crate) fn files_in(
    sources: &[Source],
    is_wanted: &dyn Fn(&Path) -> bool,
) -> Result<Vec<Source>, Failure> {
    let mut found = Vec::new();
    for source in sources {
        let path = source.path();
        if source.kind() == Some(Kind::Folder) {
            found.extend(files_in(&source.entries(), is_wanted)?);
        } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
            let files = unzipped(source.bytes(usize::MAX)?, is_wanted).map_err(|cause| {
                format!("{source} cannot be unpacked ({cause}). Fetch it again")
            })?;
            let names = files.iter().map(|(name, _)| name.clone()).collect_vec();
            let folder = Source::from_files(&path.to_string_lossy(), files);
            found.extend(names.iter().map(|name| folder.join(name)));
        } else if is_wanted(path) {
            found.push(source.clone());
        }
    }
    Ok(found)
}

fn unzipped(
    bytes: Vec<u8>,
    is_wanted: &dyn Fn(&Path) -> bool,
) -> std::io::Result<Vec<(String, Vec<u8>)>> {
    let (mut zip, mut files, mut room) =
        (ZipArchive::new(Cursor::new(bytes))?, Vec::new(), MOST_BYTES);
    for place in 0..zip.len() {
        let file = zip.by_index(place)?;
        let Some(path) = file.enclosed_name().filter(|path| file.is_file() && is_wanted(path))
        else {
            continue;
        };
        let mut content = Vec::new();
        room -= file.take(room).read_to_end(&mut content)? as u64;
        if room == 0 {
            return Err(std::io::Error::other(format!(
                "it holds more than {} MB",
                MOST_BYTES / 1_000_000
            )));
        }
        files.push((path.to_string_lossy().into_owned(), content));
    }
    Ok(files)
}
