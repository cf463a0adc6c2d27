//! Results as pages, each one offline file. Their templates and scripts are in `assets/`.
//!
//! Mail reaches a page only as JSON, which the scripts put into text nodes. A content security
//! policy lets nothing load, and nothing run but the page's own script.

mod assets;
mod cases;
mod challenge;
mod document;
mod page;
mod report_page;
mod reports;
mod seal;
mod workshop;

pub use assets::{Assets, CHALLENGE, REPORT_VIEWS, WORKSHOP};
pub use cases::{CaseSource, Explains};
pub use challenge::{ChallengePage, challenge};
pub use document::PageSettings;
pub use report_page::ReportPage;
pub use reports::{audit, comparison, leaks, report};
pub use workshop::{WorkshopPage, workshop};
