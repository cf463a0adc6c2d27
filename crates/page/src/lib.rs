//! Joins the templates, styles and scripts in `assets/` into a page that is one offline file.
//!
//! Mail reaches a page only as JSON, which the scripts put into text nodes. A content security
//! policy lets nothing load, and nothing run but the page's own script.

mod assets;
mod page;

pub use assets::{Assets, CHALLENGE, REPORT, WORKSHOP};
pub use page::Page;
