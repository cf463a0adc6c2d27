//! Text for a terminal, 80 columns wide, with ANSI colours for the caller to keep or strip.

mod audit;
mod challenge;
mod comparison;
mod demo;
mod inspection;
mod leaks;
mod matrix;
mod measures;
mod messages;
mod page;
mod report;
mod review;
mod setup;
mod split;
mod verdict;
mod view;

pub use audit::audit;
pub use challenge::{challenge, debrief, leaderboard};
pub use comparison::{comparison, comparison_in_detail};
pub use demo::demo;
pub use inspection::{in_a_line, inspection, reading};
pub use leaks::leaks;
pub use messages::{error, question, warning, ways_on};
pub use page::harmless;
pub use report::{Detail, report};
pub use split::split;
pub use verdict::{message_name, mistakes, trained, verdict};
pub use view::View;
