//! Pages that are one offline file each. Their templates, styles and scripts are in `assets/`.
//!
//! Mail reaches a page only as JSON, which the scripts put into text nodes. A content security
//! policy lets nothing load, and nothing run but the page's own script.

mod assets;
mod cases;
mod challenge;
mod document;
mod leak_status;
mod reports;
mod workshop;

pub use cases::{Explains, Verdicts};
pub use challenge::challenge;
pub use reports::{audit, comparison, report};
pub use workshop::workshop;

/// How a page is to be made.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The command line that gives the same result, as it could be typed.
    pub command: String,
    /// Leave out all text, words, addresses and ids of mail. Labels and counts stay.
    pub redact: bool,
}

impl Options {
    /// A mailbox's path often holds its owner's address.
    fn without_addresses(&self, text: &str) -> String {
        let shown = |word| if self.redact && str::contains(word, '@') { "PATH" } else { word };
        text.split(' ').map(shown).collect::<Vec<_>>().join(" ")
    }
}
