//! How long work says where it has got to, so that a host can draw a progress bar.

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

/// Where long work has got to, as the one line that a host shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// The stage with its step, or else the task.
    pub name: String,
    /// The steps or items that are done.
    pub done: u64,
    /// How many there are. 0 means an unknown number.
    pub total: u64,
    /// A stage keeps the line while the tasks inside it come and go.
    is_stage: bool,
}

impl Position {
    /// Follows [`Progress::stage`].
    pub fn stage(&mut self, name: &str, step: usize, steps: usize) {
        let name = format!("{name}, step {step} of {steps}");
        *self = Position { name, done: step as u64 - 1, total: steps as u64, is_stage: true };
    }

    /// Follows [`Progress::start`].
    pub fn start(&mut self, task: &str, items: u64) {
        if !self.is_stage {
            *self = Position { name: task.into(), done: 0, total: items, is_stage: false };
        }
    }

    /// Follows [`Progress::advance`].
    pub fn advance(&mut self, items: u64) {
        if !self.is_stage {
            self.done += items;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Position;

    #[test]
    fn a_stage_keeps_the_line_while_its_tasks_run() {
        let mut position = Position::default();
        position.start("reading", 10);
        position.advance(4);
        assert_eq!((&*position.name, position.done, position.total), ("reading", 4, 10));
        position.stage("scoring", 2, 3);
        position.start("training", 10);
        position.advance(4);
        assert_eq!(
            (&*position.name, position.done, position.total),
            ("scoring, step 2 of 3", 1, 3)
        );
    }
}
