//! What a file's name says. Names here always have `/` separators.

use std::path::Path;

use spamlab_corpus::Date;

/// The last component of `path`, with which the ids of its messages start.
pub(crate) fn last_component(path: &Path) -> String {
    let named = |path: &Path| path.file_name().map(|name| name.to_string_lossy().into_owned());
    named(path).or_else(|| named(&path.canonicalize().ok()?)).unwrap_or_else(|| ".".to_owned())
}

/// The folder and the file's own name.
pub(crate) fn split(path: &str) -> (&str, &str) {
    memchr::memrchr(b'/', path.as_bytes()).map_or(("", path), |at| (&path[..at], &path[at + 1..]))
}

/// The extension in lower case, looking through `.gz` and `.bz2`.
pub(crate) fn extension(path: &str) -> String {
    let parts = split(path).1.split_once('.').map_or("", |(_, rest)| rest).rsplit('.');
    let mut parts = parts.map(str::to_ascii_lowercase);
    parts.find(|part| part != "gz" && part != "bz2").unwrap_or_default()
}

/// Follows `relative`, which may hold `..` and backslashes, from `folder`.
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

pub(crate) fn is_maildir_part(name: &str) -> bool {
    name == "cur" || name == "new"
}

/// Why a file found in a folder or an archive is not a message, if it is not.
pub(crate) fn reason_to_ignore(name: &str) -> Option<&'static str> {
    const ABOUT: &[&str] =
        &["readme", "license", "licence", "copying", "changelog", "citation", "summary"];
    const SYSTEM: &[&str] = &[
        "cmds",
        "thumbs.db",
        "desktop.ini",
        "maildirfolder",
        "subscriptions",
        "table_of_contents",
        "msgfilterrules.dat",
    ];
    const SYSTEM_ENDINGS: &[&str] = &[".msf", ".plist", "~", ":zone.identifier"];
    let name = name.to_ascii_lowercase();
    let stem = name.split('.').next().unwrap_or_default();
    let is_data = || matches!(extension(&name).as_str(), "eml" | "mbox" | "csv" | "tsv" | "jsonl");
    if (ABOUT.contains(&stem) || stem.starts_with("readme")) && !is_data() {
        Some("it describes the corpus")
    } else if name == "split.json" {
        Some("it describes the split")
    } else if name.starts_with('.')
        || name.starts_with("~$")
        || name.starts_with("dovecot")
        || SYSTEM.contains(&name.as_str())
        || SYSTEM_ENDINGS.iter().any(|ending| name.ends_with(ending))
    {
        Some("a hidden or system file")
    } else {
        None
    }
}

/// Folders that hold no messages, unless they are Maildir folders such as `.Junk`.
pub(crate) fn is_hidden_folder(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX" || name == "__pycache__"
}

/// Enron-Spam's date: `0001.1999-12-10.farmer.ham.txt`.
pub(crate) fn date_in_name(name: &str) -> Option<Date> {
    let day = name.split(['.', '_', ' ']).find_map(|part| {
        (part.len() == 10 && part.as_bytes()[4] == b'-')
            .then(|| part.parse::<chrono::NaiveDate>().ok())?
    })?;
    Date::from_unix(day.and_time(chrono::NaiveTime::MIN).and_utc().timestamp())
}
