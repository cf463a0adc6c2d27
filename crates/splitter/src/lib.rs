//! Finds near copies and divides a corpus so that they stay on one side.
//! Only this crate makes a [`Train`], a [`Validation`] or a [`Test`], and none turns into another.
//!
//! ```
//! use spamlab_corpus::{Corpus, Message};
//! use spamlab_splitter::{By, Dataset, Settings, Sizes};
//!
//! let texts = ["win a prize", "WIN a prize!", "cheap pills", "free cruise", "easy loans"];
//! let messages = texts.map(|text| Message::new(text, text).labelled("spam"));
//! let dataset = Dataset::new(Corpus::new(messages.to_vec())?, Settings::default());
//! assert_eq!(dataset.groups().count(), 4);
//!
//! let split = dataset.split(&By::Similar, Sizes::test(0.4), 0)?;
//! assert_eq!((split.train.len(), split.test.len()), (3, 2));
//! assert_eq!(split.leaked_messages(), 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod balance;
mod by;
mod copies;
#[doc(hidden)]
pub mod counting;
mod dataset;
mod derived;
mod documents;
mod error;
mod job;
mod parts;
mod progress;
mod random;
mod seen;
mod sides;
mod split;
mod time;

pub use by::By;
pub use copies::{Groups, Pair, Pairs, Similarity};
pub use dataset::{Dataset, Settings};
pub use documents::{NewMail, Queries, Query};
pub use error::SplitError;
#[doc(hidden)]
pub use job::Job;
pub use parts::{Example, Part, Test, Train, Validation};
pub use progress::Progress;
pub use random::Random;
pub use seen::Seen;
pub use split::{Excluded, Reason, Sizes, Split};
pub use time::Timeline;
