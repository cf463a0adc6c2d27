//! Views of results that are already computed. Message text and labels stay text in every view.
//!
//! ```
//! use spamlab_corpus::Label;
//! use spamlab_evaluator::{MeasureSettings, Outcomes, Setup};
//! use spamlab_report::terminal;
//!
//! let labels = vec![Label::new("ham"), Label::new("spam")];
//! let report = Outcomes::from_matrix(labels, &[vec![96, 1], vec![0, 3]], None)?.report(&MeasureSettings::default());
//! let text = terminal::report(&report, &Setup::default(), terminal::Detail::default()).text();
//! assert!(text.contains("1 ham called spam"));
//! # Ok::<(), spamlab_evaluator::Error>(())
//! ```

mod figures;
pub mod html;
mod measures;
mod remarks;
pub mod terminal;
mod wording;
