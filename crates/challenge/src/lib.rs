//! A contest in which the training mail has planted leaks, and the sealed test mail has none.
//!
//! [`Challenge::of`] seals off test mail, plants the leaks and tries them out. Its [`Key`] then
//! grades each team's predictions.

mod attempts;
mod columns;
mod difficulty;
mod disguise;
mod error;
mod exposure;
mod grading;
mod handout;
mod key;
mod latest;
mod leak;
mod making;
mod planting;

mod reliance;
mod rounds;
mod score;
mod sealing;
mod verdicts;

pub use columns::Columns;
pub use error::Error;
pub use exposure::Exposure;
pub use grading::{Entry, Grading, Problem, Team};
pub use key::{Key, Planted, Summary};
pub use leak::Leak;
pub use making::Challenge;
pub use reliance::Evidence;
pub use rounds::Round;
pub use score::Score;
