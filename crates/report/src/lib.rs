//! Views of results that are already computed. Message text and labels stay text in every view.
//!
//! ```
//! use spamlab_corpus::Label;
//! use spamlab_evaluator::{Options, Outcomes};
//! use spamlab_report::{Setup, terminal};
//!
//! let labels = vec![Label::new("ham"), Label::new("spam")];
//! let report = Outcomes::from_matrix(labels, &[vec![96, 1], vec![0, 3]], None)?.report(&Options::default());
//! let text = terminal::report(&report, &Setup::default(), terminal::Detail::default());
//! assert!(text.contains("1 ham called spam"));
//! # Ok::<(), spamlab_evaluator::Error>(())
//! ```

mod figures;
pub mod html;
mod measures;
mod remarks;
mod summaries;
pub mod terminal;
mod wording;

pub use summaries::{Inspection, Sample, Setup, Side, SplitSummary, Unread};
