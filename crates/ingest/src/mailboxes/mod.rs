//! How mail programs and servers keep mail: one file for each. Paths here have `/` separators.

pub(crate) mod apple;
pub(crate) mod gmail;
pub(crate) mod imap;
pub(crate) mod maildir;
pub(crate) mod proton;
pub(crate) mod roles;
pub(crate) mod thunderbird;

/// Whether a file is a mail program's index, settings or the like, and not mail.
pub(crate) fn is_support_file(path: &str) -> bool {
    apple::is_support_file(path)
        || gmail::is_support_file(path)
        || maildir::is_support_file(path)
        || thunderbird::is_support_file(path)
}
