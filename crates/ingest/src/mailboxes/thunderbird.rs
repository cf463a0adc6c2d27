//! Each folder is an mbox with no extension. Its subfolders are in `NAME.sbd`. Mail that was moved or
//! deleted stays in the file until the folder is compacted. Under IMAP it may have no flag.

use super::{imap, roles};
use crate::paths;

pub(crate) fn is_deleted<'a>(header: impl Fn(&str) -> Option<&'a [u8]>) -> bool {
    let flags = |name| u32::from_str_radix(str::from_utf8(header(name)?).ok()?.trim(), 16).ok();
    let has = |name, bit: u32| flags(name).unwrap_or(0) & bit != 0;
    // From `nsMsgMessageFlags`: `Expunged` and `IMAPDeleted`.
    has("x-mozilla-status", 0x0008) || has("x-mozilla-status2", 0x0020_0000)
}

/// Whether a file is an mbox folder, even if it holds one mail or none. `start` is its first bytes.
pub(crate) fn is_folder(path: &str, start: &[u8]) -> bool {
    let (parent, name) = paths::split(path);
    // Thunderbird adds `-1` to a name that is taken.
    let name = imap::label(name.strip_suffix("-1").unwrap_or(name));
    let start = &start[..start.len().min(400)];
    let has_status = || memchr::memmem::find(start, b"\nX-Mozilla-Status:").is_some();
    let is_plain = !name.as_str().contains(|c: char| c.is_ascii_digit() || c == '.');
    parent.ends_with(".sbd") || is_plain && (roles::of(name.as_str()).is_some() || has_status())
}

pub(super) fn is_support_file(path: &str) -> bool {
    let name = paths::split(path).1;
    let settings = "msgFilterRules.dat popstate.dat rules.dat filterlog.html junklog.html feeds.json feeditems.json";
    // `nstmp` is a copy left by compacting, and `.mozmsgs` holds copies for the system's search.
    name.ends_with(".msf")
        || name.starts_with("nstmp")
        || path.contains(".mozmsgs/")
        || paths::is_in(settings, name)
}
