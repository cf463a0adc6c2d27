//! Reports on our own classifiers (`evaluate`, `compare`) and on other tools' predictions (`score`).

pub(crate) mod compare;
mod evaluate;
pub(crate) mod evaluation;
mod mistakes;
mod score;
pub(super) mod setup;
pub(super) mod splits;
pub(crate) mod verdicts;
