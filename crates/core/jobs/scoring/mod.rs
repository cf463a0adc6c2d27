//! Reports on our own classifiers (`evaluate`, `compare`) and on other tools' predictions (`score`).

pub(crate) mod compare;
pub(crate) mod evaluate;
pub(crate) mod evaluation;
pub(super) mod mistakes;
pub(super) mod plan;
pub(crate) mod score;
pub(super) mod setup;
pub(crate) mod verdicts;
