//! The one way into the engine. A host parses what its user gave into a [`job::Job`], runs it, and
//! shows the [`outcome::Outcome`]. Which settings conflict, what is private and how far a score can
//! be trusted are decided on this side.

mod choices;
pub(crate) mod job;
pub(crate) mod library;
pub(crate) mod options;
pub(crate) mod outcome;
pub(crate) mod plan;
pub(crate) mod work;
