//! A contest in which the training mail has planted leaks, and the sealed test mail has none.
//!
//! [`Challenge::of`] seals off test mail, plants the leaks and tries them out. Its [`Key`] then
//! grades each team's predictions.

mod attempts;
mod disguise;
mod error;
mod grading;
mod handout;
mod key;
mod leak;
mod making;
mod planting;
mod score;
mod sealing;
mod verdicts;

pub use error::Error;
pub use grading::{Evidence, Grading, Problem, Team};
pub use key::{Key, Planted, Summary};
pub use leak::Leak;
pub use making::Challenge;
pub use score::Score;
