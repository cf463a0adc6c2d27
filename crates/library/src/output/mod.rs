//! Nothing is half-written, and no input is overwritten.

pub(crate) mod file;
pub(crate) mod folder;
pub(crate) mod lock;
pub(crate) mod tree;
