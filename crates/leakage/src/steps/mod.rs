//! Steps that prepare mail for training. Each is harmless if done right, and leaks if not.

pub(crate) mod balancing;
pub(crate) mod earlier_filter;
pub(crate) mod word_choice;
