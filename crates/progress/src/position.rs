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
    /// Follows [`crate::Progress::stage`].
    pub fn stage(&mut self, name: &str, step: usize, steps: usize) {
        let name = format!("{name}, step {step} of {steps}");
        *self = Position { name, done: step as u64 - 1, total: steps as u64, is_stage: true };
    }

    /// Follows [`crate::Progress::start`].
    pub fn start(&mut self, task: &str, items: u64) {
        if !self.is_stage {
            *self = Position { name: task.into(), done: 0, total: items, is_stage: false };
        }
    }

    /// Follows [`crate::Progress::advance`].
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
