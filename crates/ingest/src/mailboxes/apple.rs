//! Each folder is `NAME.mbox`. An export has one file `mbox` in it. Mail's own store has
//! `UUID/Data/…/Messages/N.emlx`, with attachments beside `Messages`.

use crate::decode::line_length;
use crate::paths;

/// The mail in an `.emlx` file, and the reason to leave it out if its flags give one. The file
/// holds a line with the mail's length, then the mail, then a property list.
pub(crate) fn unwrapped(file: &[u8]) -> (&[u8], Option<&'static str>) {
    let (first, rest) = file.split_at(line_length(file));
    let length = str::from_utf8(first).ok().and_then(|line| line.trim().parse().ok());
    let Some((mail, list)) = length.and_then(|length| rest.split_at_checked(length)) else {
        return (file, None);
    };
    let flags = || -> Option<u64> {
        let after_key = str::from_utf8(list).ok()?.split_once("<key>flags</key>")?.1;
        after_key.trim_start().strip_prefix("<integer>")?.split('<').next()?.parse().ok()
    };
    let reasons = [(1 << 1, "it is marked as deleted"), (1 << 6, "it is a draft")];
    (mail, reasons.iter().find(|(bit, _)| flags().unwrap_or(0) & bit != 0).map(|found| found.1))
}

/// The path of the mailbox that a folder of `.emlx` files is in.
pub(crate) fn mailbox_of(folder: &str) -> Option<&str> {
    let at = folder.rfind(".mbox/").filter(|_| folder.ends_with("/Messages"))?;
    Some(&folder[..at + ".mbox".len()])
}

pub(super) fn is_support_file(path: &str) -> bool {
    let is_attachment = path.split_once("/Attachments/").is_some_and(|(above, _)| {
        let above = above.trim_end_matches(|c: char| c.is_ascii_digit() || c == '/');
        above.ends_with(".mbox") || paths::split(above).1 == "Data"
    });
    is_attachment
        || path.contains("/MailData/")
        || [".plist", ".emlxpart", "/table_of_contents"].iter().any(|end| path.ends_with(end))
}
