//! What every other crate needs, and what knows nothing about mail.

mod advice;
mod progress;
mod random;
mod versions;

pub use advice::*;
pub use progress::{Position, Progress, Silent};
pub use random::Random;
pub use versions::TextRules;
