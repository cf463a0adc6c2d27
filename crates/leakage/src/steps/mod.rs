//! Steps that prepare mail for training. Each is harmless if done right, and leaks if not.

pub mod balancing;
pub mod earlier_filter;
pub mod word_choice;
