//! The first stage: finds files and unpacks them. It knows nothing of what they hold.

pub(crate) mod archive;
pub(crate) mod folder;
pub(crate) mod input;
pub(crate) mod memory;
pub(crate) mod meter;
pub(crate) mod place;
