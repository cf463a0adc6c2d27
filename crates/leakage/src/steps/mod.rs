//! Steps that prepare mail for training. Each is harmless in its place, and leaks out of it.

pub(crate) mod balancing;
pub(crate) mod earlier_filter;
pub(crate) mod word_choice;
