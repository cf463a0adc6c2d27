//! How long work says where it has got to, so that a host can draw a progress bar.

mod position;

pub use position::Position;

/// Receives reports of progress.
pub trait Progress: Send + Sync {
    /// A long job begins step `step` of `steps`, counted from 1. Later tasks are part of that step.
    fn stage(&self, name: &'static str, step: usize, steps: usize);
    /// A task on so many `items` begins, and any earlier one has ended. 0 means an unknown number.
    fn start(&self, task: &'static str, items: u64);
    /// So many more items of the task are done.
    fn advance(&self, items: u64);
}

/// Ignores every report.
pub struct Silent;

impl Progress for Silent {
    fn stage(&self, _: &'static str, _: usize, _: usize) {}
    fn start(&self, _: &'static str, _: u64) {}
    fn advance(&self, _: u64) {}
}
