//! Which file is whose, and which claim.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use spamlab_corpus::Label;
use spamlab_ingest::Claims;

const EXTENSIONS: [&str; 12] =
    ["csv", "tsv", "txt", "json", "jsonl", "ndjson", "xlsx", "ods", "parquet", "md", "gz", "bz2"];

/// Each file once, with its team's name. Where two would share a name, each goes by its path.
pub(super) fn named(given: &[PathBuf], claims: Option<&Path>) -> Vec<(String, PathBuf)> {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    // A pattern such as *.csv also matches the list of claims.
    let mut taken = HashSet::<PathBuf>::from_iter(claims.map(real));
    let mut files = Vec::from_iter(given.iter().flat_map(|path| files_in(path)));
    // Opening a pipe would wait for ever.
    files.retain(|file| file.is_file() || file.is_dir() || !file.exists());
    files.retain(|file| taken.insert(real(file)));
    let stems = Vec::from_iter(files.iter().map(|file| stem(file)));
    let name = |(file, own): (PathBuf, &String)| {
        let is_shared = stems.iter().filter(|other| is_same(own, other)).count() > 1;
        (if is_shared { file.display().to_string() } else { own.clone() }, file)
    };
    files.into_iter().zip(&stems).map(name).collect()
}

/// A folder's files, but for hidden ones and a spreadsheet's locks. Any other path stays, so that
/// reading it says what is wrong.
fn files_in(path: &Path) -> Vec<PathBuf> {
    let entries = path.read_dir().into_iter().flatten().flatten();
    let is_shown = |name: &str| !name.starts_with('.') && !name.starts_with("~$");
    let shown = entries.filter(|entry| is_shown(&entry.file_name().to_string_lossy()));
    let mut files = Vec::from_iter(shown.map(|entry| entry.path()));
    files.sort();
    if files.is_empty() { vec![path.to_owned()] } else { files }
}

/// Without `.csv`, `.csv.gz` or `.csv.txt`, and with any other full stop.
fn stem(file: &Path) -> String {
    let name = file.file_name().unwrap_or(file.as_os_str()).to_string_lossy();
    let mut stem = &*name;
    while let Some((rest, extension)) = stem.rsplit_once('.')
        && !rest.is_empty()
        && EXTENSIONS.contains(&&*extension.to_lowercase())
    {
        stem = rest;
    }
    stem.to_owned()
}

/// `Red Pandas` is `red-pandas`, and an accent is the same whether it is one character or two.
pub(super) fn is_same(one: &str, other: &str) -> bool {
    let key = |name: &str| Label::new(name).as_str().replace([' ', '-', '_'], "");
    key(one) == key(other)
}

pub(super) fn claim_of(team: &str, claims: &Claims) -> Result<Option<f64>, String> {
    let mut first = None;
    for (name, claim) in claims.iter().filter(|(name, _)| is_same(name, team)) {
        let claim = claim.clone()?;
        if *first.get_or_insert(claim) != claim {
            return Err(format!("the list of claims has two for \"{name}\". Keep one"));
        }
    }
    Ok(first)
}
