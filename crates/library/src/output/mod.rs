//! Nothing is half-written, and no input is overwritten.

pub(crate) mod file;
pub(crate) mod folder;
pub(crate) mod lock;
mod probe;
pub(crate) mod tree;
