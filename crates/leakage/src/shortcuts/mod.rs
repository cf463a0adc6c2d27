//! Things other than its meaning that nearly give a message's label away.

pub(crate) mod cells;
pub(crate) mod form;
pub(crate) mod headers;
pub(crate) mod marker_choice;
mod marker_search;
mod marker_text;
mod marker_trial;
pub(crate) mod markers;
pub(crate) mod rule;
mod sample;
