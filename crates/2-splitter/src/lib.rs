//! Finds near copies and relatives, and divides a corpus so that each family stays on one side.
//! Only this crate makes a [`Train`], a [`Validation`] or a [`Test`], and none turns into another.
//!
//! For the idea in a few plain lines, read step 2 of
//! [`examples/from_scratch.rs`](../../../examples/from_scratch.rs).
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
//!
//! Rows of a dataset can be made the sides of a split:
//!
//! ```
//! # use spamlab_splitter::*;
//! fn halves(mail: &Dataset) -> Result<Split, SplitError> {
//!     Split::of(mail.select(|row| row < 10), mail.select(|row| row >= 10));
//!     mail.select(|row| row < 10).split(&By::Similar, Sizes::default(), 0)
//! }
//! ```
//!
//! but the sides of a split cannot:
//!
//! ```compile_fail,E0308
//! # use spamlab_splitter::*;
//! fn swapped(split: &Split) -> Split {
//!     Split::of(split.test.filter(|_| true), split.train.filter(|_| true))
//! }
//! ```
//!
//! ```compile_fail,E0599
//! # use spamlab_splitter::*;
//! fn split_again(test: &Test) -> Result<Split, SplitError> {
//!     test.split(&By::Similar, Sizes::default(), 0)
//! }
//! ```

mod balance;
mod by;
mod copies;
mod dataset;
mod dates;
mod derived;
mod documents;
mod earlier_readers;
mod error;
mod families;
mod parts;
mod passages;
mod queries;
mod query;
mod seen;
mod sides;
mod split;
mod splitting;
mod summary;
mod time;

pub use by::By;
pub use copies::{Groups, Pairs, Similarity};
pub use dataset::{Dataset, Settings};
pub use error::SplitError;
pub use families::Relatives;
pub use parts::{Part, Test, Train, Unsplit, Validation};
pub use passages::{Passage, shared_passages};
pub use queries::{NewMail, OtherQueries, Queries};
pub use query::{Example, Query};
pub use seen::{Seen, Signatures};
pub use split::{Excluded, Reason, Sizes, Split};
pub use summary::{Side, SplitSummary};
pub use time::Timeline;
