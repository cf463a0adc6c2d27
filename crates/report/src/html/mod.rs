//! Results as pages, each one offline file. Their templates and scripts are in `spamlab-page`.

mod cases;
mod challenge;
mod document;
mod leak_status;
mod report_page;
mod reports;
mod workshop;

pub use cases::{Explains, Verdicts};
pub use challenge::challenge;
pub use document::PageSettings;
pub use report_page::ReportPage;
pub use reports::{audit, comparison, leaks, report};
pub use workshop::workshop;
