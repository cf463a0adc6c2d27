//! How mail programs and servers keep mail: one file for each. Paths here have `/` separators.

pub(crate) mod apple;
pub(crate) mod gmail;
pub(crate) mod imap;
pub(crate) mod maildir;
pub(crate) mod proton;
pub(crate) mod roles;
pub(crate) mod thunderbird;

/// Whether a file is a mail program's own, and not mail.
pub(crate) fn is_own_file(path: &str) -> bool {
    [apple::is_own_file, gmail::is_own_file, maildir::is_own_file, thunderbird::is_own_file]
        .iter()
        .any(|is_own| is_own(path))
}
