//! Counts the words that one set shares with each of many, without visiting them one by one.
//! The neighbour search is built on this, and the search for copies falls back on it.

mod counters;
mod kernel;
mod postings;
mod word_index;

pub use counters::{BitRow, LANES, at_least, highest};
pub use kernel::Kernel;
pub use postings::Postings;
pub use word_index::{Probe, WordIndex};
