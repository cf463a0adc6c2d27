//! Nothing is half-written, no input is overwritten, and what holds mail is private.
//!
//! An output is claimed before the work starts (`checks`), made out of sight (`stage`), and then
//! put in its place as a `file` or a `folder`.

mod checks;
pub(crate) mod file;
pub(crate) mod folder;
pub(crate) mod lock;
pub(crate) mod stage;
