//! From sources to `messages`, and from those to `mail` that can be split, learned and scored.

pub(crate) mod builtin;
mod folder_names;
pub(super) mod headers;
pub(crate) mod mail;
pub(crate) mod messages;
pub(crate) mod notes;
mod removed;
mod strays;
