/// Hears how long work is going, for example to draw a progress bar.
pub trait Progress: Send + Sync {
    /// A task of `steps` begins, and any earlier one has ended. With 0 steps their number is
    /// unknown.
    fn start(&self, task: &'static str, steps: u64);
    /// So many further steps are done.
    fn advance(&self, steps: u64);
}

pub(crate) struct Silent;

impl Progress for Silent {
    fn start(&self, _: &'static str, _: u64) {}
    fn advance(&self, _: u64) {}
}
