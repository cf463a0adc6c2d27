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
pub use document::PageSettings;
pub use reports::{audit, comparison, leaks, report};
pub use workshop::workshop;
