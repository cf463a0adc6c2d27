//! Dovecot, mbsync, offlineimap and Thunderbird may store a folder under its IMAP name, in which
//! other letters than ASCII's are written as `&`, base64 and `-` (modified UTF-7: RFC 3501, section
//! 5.1.3).

use encodify::utf7;
use spamlab_corpus::Label;

/// A folder's name as a label. One that is not in this encoding, such as `R&D`, stays as it is.
pub(crate) fn label(name: &str) -> Label {
    Label::new(utf7::IMAP.decode(name).as_deref().unwrap_or(name))
}
