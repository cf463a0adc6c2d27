//! The exact search for near copies.

mod across;
mod block_scan;
mod content;
mod groups;
mod index;
mod pairs;
mod search;
mod similarity;
mod template;
mod union_find;

pub(crate) use across::first_copies;
pub(crate) use content::MessageContent;
pub use groups::Groups;
pub use pairs::Pairs;
pub use similarity::Similarity;
pub(crate) use template::TemplateKeys;
pub(crate) use union_find::UnionFind;
