//! Messages, their labels, and the fingerprint that names a set of them.
//!
//! ```
//! use spamlab_corpus::{Corpus, Message};
//!
//! let lunch = Message::new("a", "Lunch at noon?").labelled("Ham");
//! let prize = Message::new("b", "Claim your prize").labelled("spam");
//! let corpus = Corpus::new(vec![lunch.clone(), prize.clone()])?;
//! let reversed = Corpus::new(vec![prize, lunch])?;
//!
//! assert_eq!(corpus.labels()[0].as_str(), "ham");
//! assert_eq!(corpus.fingerprint(), reversed.fingerprint());
//! # Ok::<(), spamlab_corpus::CorpusError>(())
//! ```

mod corpus;
mod date;
pub mod figures;
mod fingerprint;
mod label;
mod meaning;
mod message;
mod origin;
mod other_readings;
mod readings;

pub use corpus::{Corpus, CorpusError, MAX_LABELS};
pub use date::Date;
pub use fingerprint::Fingerprint;
pub use label::Label;
pub use meaning::Meaning;
pub use message::{Column, Message};
pub use origin::Origin;
pub use other_readings::OtherReadings;
pub use readings::{OtherReading, ReadingKind};
