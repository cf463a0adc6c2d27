//! The text of a web page, as it is written out.

use std::borrow::Cow;

use encoding_rs::UTF_8;

#[derive(Default)]
pub(super) struct Text {
    bytes: Vec<u8>,
    /// The open link's sites. They are written after the link's text, so as not to split a word.
    pub link: Vec<String>,
}

impl Text {
    pub(super) fn as_str(&self) -> Cow<'_, str> {
        UTF_8.decode_without_bom_handling(&self.bytes).0
    }

    pub(super) fn add_words(&mut self, mut rest: &[u8]) {
        while let Some((&byte, after)) = rest.split_first() {
            rest = after;
            match (byte, after) {
                // A no-break space.
                (0xc2, [0xa0, after @ ..]) => {
                    rest = after;
                    self.add_gap(b' ');
                }
                _ if byte.is_ascii_whitespace() => self.add_gap(b' '),
                _ => self.bytes.push(byte),
            }
        }
    }

    /// Runs of space become one space, or one line end if they hold any.
    pub(super) fn add_gap(&mut self, gap: u8) {
        match self.bytes.last_mut() {
            None | Some(b'\n') => {}
            Some(last @ b' ') => *last = gap,
            Some(_) => self.bytes.push(gap),
        }
    }

    pub(super) fn start_link(&mut self, sites: Vec<String>) {
        for site in std::mem::replace(&mut self.link, sites) {
            self.add_gap(b' ');
            self.bytes.extend(site.bytes());
            self.add_gap(b' ');
        }
    }

    pub(super) fn end_link(&mut self) {
        self.start_link(Vec::new());
    }
}
