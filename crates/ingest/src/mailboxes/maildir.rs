//! Each mail is a file in `cur` or `new`, with its flags at the end of its name. The top is the inbox,
//! and the folder Inbox/Junk is `.Inbox.Junk` beside its `cur`.

use crate::paths;

pub(crate) fn is_part(name: &str) -> bool {
    name == "cur" || name == "new"
}

/// Whether a file's path shows that it is in a Maildir. A folder called `new` is not enough.
pub(crate) fn holds(path: &str) -> bool {
    let (folder, name) = paths::split(path);
    let (above, part) = paths::split(folder);
    let starts_with_time = name
        .split_once('.')
        .is_some_and(|(time, _)| time.len() >= 9 && time.parse::<u64>().is_ok());
    part == "cur" || part == "new" && (starts_with_time || paths::split(above).1.starts_with('.'))
}

/// Windows allows no colon in a name, so programs there write another mark before the flags.
pub(crate) fn reason_to_leave_out(path: &str) -> Option<&'static str> {
    let (before, flags) = paths::split(path).1.rsplit_once("2,").filter(|_| holds(path))?;
    if before.ends_with(char::is_alphanumeric) {
        None
    } else if flags.contains('T') {
        Some("it is marked as deleted")
    } else {
        flags.contains('D').then_some("it is a draft")
    }
}

pub(super) fn is_support_file(path: &str) -> bool {
    let name = paths::split(path).1;
    name.starts_with("dovecot")
        || path.contains("/courierimap")
        || paths::is_in("maildirfolder maildirsize subscriptions", name)
}
