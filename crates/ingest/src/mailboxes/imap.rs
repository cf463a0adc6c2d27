//! Dovecot, mbsync, offlineimap and Thunderbird may store a folder under its IMAP name, in which
//! other letters than ASCII's are written as `&`, base64 and `-` (modified UTF-7: RFC 3501, section
//! 5.1.3).

use base64::Engine;
use base64::alphabet::IMAP_MUTF7;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use encoding_rs::UTF_16BE;
use spamlab_corpus::Label;

/// A folder's name as a label, decoded if need be.
pub(crate) fn label(name: &str) -> Label {
    Label::new(decoded(name).as_deref().unwrap_or(name))
}

/// `None` for a name that is not in this encoding, such as `R&D`.
fn decoded(name: &str) -> Option<String> {
    const BASE64: GeneralPurpose = GeneralPurpose::new(&IMAP_MUTF7, NO_PAD);
    let mut pieces = name.split('&');
    let mut decoded = pieces.next()?.to_owned();
    for piece in pieces {
        let (encoded, plain) = piece.split_once('-')?;
        let bytes = BASE64.decode(encoded).ok()?;
        let letters = UTF_16BE.decode_without_bom_handling_and_without_replacement(&bytes)?;
        decoded.extend([if encoded.is_empty() { "&" } else { &letters }, plain]);
    }
    Some(decoded)
}
