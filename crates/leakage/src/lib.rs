//! Finds leaks in a user's data, and makes each on purpose to measure what it adds to a score.
//!
//! ```
//! use spamlab_classifier::Measure;
//! use spamlab_corpus::{Corpus, Message};
//! use spamlab_leakage::Story;
//! use spamlab_splitter::{Dataset, Settings};
//!
//! let message = |n: usize| Message::new(n.to_string(), format!("word{n}")).labelled(["ham", "spam"][n % 2]);
//! let dataset = Dataset::new(Corpus::new((0..20).map(message).collect())?, Settings::default());
//!
//! // There is nothing to learn here, and the training score is perfect all the same.
//! let story = Story::of(&dataset, Measure::Overlap, None, 0)?;
//! assert_eq!((story.on_training.accuracy, story.separated_split.accuracy), (1.0, 0.5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod experiments;
pub mod folds;
mod oversampling;
mod picture;
mod price;
mod risks;
pub mod sampling;
mod shortcuts;
pub mod specimen;
pub mod steps;
mod story;
mod unsupported;

pub use audit::{Audit, Evidence, Finding, LeakCount, MarkedPair, NO_LABEL, Severity};
pub use experiments::{Design, Experiment, Leaks};
pub use oversampling::Oversampling;
pub use picture::{PictureDot, picture};
pub use price::Price;
pub use risks::causes::{REMEMBERS, trained_beforehand};
pub use risks::{MarkedMail, RiskCheck, Suspects};
pub use specimen::{CopyPair, Specimen};
pub use story::{Exception, OwnCopy, Story};
pub use unsupported::Unsupported;
