//! What a file's name says. Names here always have `/` separators.

use spamlab_corpus::Date;

use crate::dates::unambiguous_date;

/// The folder and the file's own name.
pub(crate) fn split(path: &str) -> (&str, &str) {
    memchr::memrchr(b'/', path.as_bytes()).map_or(("", path), |at| (&path[..at], &path[at + 1..]))
}

/// A folder and those above it.
pub(crate) fn upwards(folder: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder), |folder| Some(folder.rsplit_once('/')?.0))
}

/// The extension in lower case, looking through `.gz` and `.bz2`.
pub(crate) fn extension(path: &str) -> String {
    let parts = split(path).1.split_once('.').map_or("", |(_, rest)| rest).rsplit('.');
    let mut parts = parts.map(str::to_ascii_lowercase);
    parts.find(|part| part != "gz" && part != "bz2").unwrap_or_default()
}

/// Resolves `relative`, which may hold `..` and backslashes, against `folder`.
pub(crate) fn join(folder: &str, relative: &str) -> String {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Whether `word` is in a list with spaces between its words.
pub(crate) fn is_in(list: &str, word: &str) -> bool {
    // Comparing bytes is several times as fast, which matters since this runs for every file name.
    list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == word.as_bytes())
}

/// Why a file found in a folder or an archive is not a message, if it is not.
pub(crate) fn reason_to_ignore(path: &str) -> Option<&'static str> {
    const ABOUT: &str = "readme license licence copying changelog citation summary manifest metadata \
        dataset_info dataset_infos dataset-metadata datapackage";
    const SYSTEM: &str = "cmds thumbs.db desktop.ini _success _metadata _common_metadata";
    let name = split(path).1.to_ascii_lowercase();
    let stem = name.split('.').next().unwrap_or_default();
    let is_data = || matches!(extension(&name).as_str(), "eml" | "mbox" | "csv" | "tsv" | "jsonl");
    if (is_in(ABOUT, stem) || stem.starts_with("readme")) && !is_data() {
        Some("it describes the corpus")
    } else if name == "split.json" {
        Some("it describes the split")
    } else if name.starts_with('.')
        || name.starts_with("~$")
        || is_in(SYSTEM, &name)
        || name.ends_with('~')
        || name.ends_with(":zone.identifier")
    {
        Some("a hidden or system file")
    } else {
        None
    }
}

/// Folders that hold no messages, unless they are Maildir folders such as `.Junk`.
pub(crate) fn is_hidden_folder(name: &str) -> bool {
    name.starts_with('.') || is_in("__MACOSX __pycache__ _delta_log _temporary", name)
}

/// Enron-Spam's date: `0001.1999-12-10.farmer.ham.txt`.
pub(crate) fn date_in_name(name: &str) -> Option<Date> {
    let is_day = |part: &&str| part.len() == 10 && part.as_bytes()[4] == b'-';
    name.split(['.', '_', ' ']).filter(is_day).find_map(unambiguous_date)
}
