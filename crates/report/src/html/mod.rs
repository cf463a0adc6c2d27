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
    /// Leave out all text, words, addresses, ids and paths of mail. Labels and counts stay, and so
    /// does `command`: see [`without_path`].
    pub redact: bool,
}

/// A source as it was typed, with `PATH` in place of its path, which may name its owner.
pub fn without_path(source: &str) -> String {
    match source.split_once('=') {
        Some((label @ ("ham" | "spam"), _)) => format!("{label}=PATH"),
        _ if source == workshop::TEACHING_CORPUS => source.to_owned(),
        _ => "PATH".to_owned(),
    }
}
