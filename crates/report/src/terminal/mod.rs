//! Results as text for a terminal, 80 columns wide, or for a notebook or the lab.

mod audit;
mod challenge;
mod comparison;
mod demo;
mod evidence;
mod inspection;
mod leaks;
mod matrix;
mod measures;
mod messages;
mod notebook;
mod report;
mod review;
mod setup;
mod split;
mod verdict;
mod view;

pub use audit::audit;
pub use challenge::{challenge, debrief, leaderboard};
pub use comparison::comparison;
pub use demo::{demo, demo_reasons};
pub use evidence::verdict_reasons;
pub use inspection::{inspection, reading};
pub use leaks::leaks;
pub use measures::Detail;
pub use messages::{error, leak_remedies, question, warning};
pub use report::report;
pub use split::split;
pub use verdict::{message_name, mistakes, trained, verdict};
pub use view::{Block, View, harmless};
