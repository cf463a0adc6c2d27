//! How long work says where it has got to, so that a host can draw a progress bar.

/// Receives reports of progress.
pub trait Progress: Send + Sync {
    /// Applies `change` to the position that this host shows.
    fn follow(&self, change: &dyn Fn(&mut Position));

    /// A long job begins step `step` of `steps`, counted from 1. Later tasks are part of that step.
    fn stage(&self, name: &str, step: usize, steps: usize) {
        self.follow(&|position| {
            let name = format!("{name}, step {step} of {steps}");
            *position =
                Position { name, done: step as u64 - 1, total: steps as u64, is_stage: true };
        });
    }

    /// A task on so many `items` begins, and any earlier one has ended. 0 means an unknown number.
    fn start(&self, task: &str, items: u64) {
        self.follow(&|position| {
            if !position.is_stage {
                *position = Position { name: task.into(), done: 0, total: items, is_stage: false };
            }
        });
    }

    /// So many more items of the task are done.
    fn advance(&self, items: u64) {
        self.follow(&|position| {
            if !position.is_stage {
                position.done += items;
            }
        });
    }
}

/// Ignores every report.
pub struct Silent;

impl Progress for Silent {
    fn follow(&self, _: &dyn Fn(&mut Position)) {}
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

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::{Position, Progress};

    impl Progress for Mutex<Position> {
        fn follow(&self, change: &dyn Fn(&mut Position)) {
            change(&mut self.lock().unwrap());
        }
    }

    #[test]
    fn a_stage_keeps_the_line_while_its_tasks_run() {
        let progress = Mutex::<Position>::default();
        let shown = || {
            let Position { name, done, total, .. } = progress.lock().unwrap().clone();
            (name, done, total)
        };
        progress.start("reading", 10);
        progress.advance(4);
        assert_eq!(shown(), ("reading".into(), 4, 10));
        progress.stage("scoring", 2, 3);
        progress.start("training", 10);
        progress.advance(4);
        assert_eq!(shown(), ("scoring, step 2 of 3".into(), 1, 3));
    }
}
