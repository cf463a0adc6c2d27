use super::{Choice, Setting};

/// A job that spamlab does with mail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Showing what was read.
    Inspect,
    /// Writing a training and a test set.
    Split,
    /// Fitting a model.
    Train,
    /// Scoring a classifier.
    Evaluate,
    /// Scoring every classifier.
    Compare,
    /// Looking for leaks.
    Audit,
    /// Pricing each kind of leak.
    Leaks,
    /// Teaching with the demo or the lesson.
    Demo,
}

/// A task, with the mail and the settings to do it with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// What to do.
    pub task: Task,
    /// Each source as the user named it, without quotes.
    pub mail: Vec<String>,
    /// The settings that are not left at their defaults.
    pub choices: Vec<Choice>,
}

impl Step {
    /// The source that stands for the teaching corpus.
    pub const BUILTIN: &str = "builtin";

    /// What a redacted command shows in place of a text to remove.
    pub const REDACTED_TEXT: &str = "TEXT";

    /// With no mail and no settings.
    pub fn new(task: Task) -> Step {
        Step { task, mail: Vec::new(), choices: Vec::new() }
    }

    /// Adds sources to the mail.
    #[must_use]
    pub fn on(mut self, mail: impl IntoIterator<Item = impl ToString>) -> Step {
        self.mail.extend(mail.into_iter().map(|source| source.to_string()));
        self
    }

    /// Adds choices, each in place of any earlier one for its setting.
    #[must_use]
    pub fn with(mut self, choices: impl IntoIterator<Item = Choice>) -> Step {
        for choice in choices {
            self = self.without(choice.setting);
            self.choices.push(choice);
        }
        self
    }

    /// Leaves a setting at its default.
    #[must_use]
    pub fn without(mut self, setting: Setting) -> Step {
        self.choices.retain(|choice| choice.setting != setting);
        self
    }

    /// Replaces each source as [`without_path`] does, and any text to remove, which is from the mail.
    pub fn redact(&mut self) {
        for choice in self.choices.iter_mut().filter(|choice| choice.setting == Setting::Remove) {
            *choice = Setting::Remove.to(Step::REDACTED_TEXT);
        }
        self.mail.iter_mut().for_each(|source| *source = without_path(source));
    }

    /// Another task on the same mail. It has its `own` choices, and those of this step that decide
    /// its result too: without them it would answer a different question.
    #[must_use]
    pub fn then(&self, task: Task, own: impl IntoIterator<Item = Choice>) -> Step {
        let own = Vec::from_iter(own);
        let is_replaced = |setting| own.iter().any(|choice| choice.setting == setting);
        let inherited = self
            .choices
            .iter()
            .filter(|choice| task.inherits(choice.setting) && !is_replaced(choice.setting));
        Step::new(task).on(&self.mail).with(own.iter().cloned()).with(inherited.cloned())
    }
}

impl Task {
    fn inherits(self, setting: Setting) -> bool {
        match setting {
            Setting::Similarity | Setting::Seed => self != Task::Inspect,
            Setting::Classifier | Setting::Neighbours => {
                matches!(self, Task::Train | Task::Evaluate | Task::Audit | Task::Leaks)
            }
            _ => setting.is_for_reading(),
        }
    }

    /// Its subcommand.
    pub fn name(self) -> &'static str {
        match self {
            Task::Inspect => "inspect",
            Task::Split => "split",
            Task::Train => "train",
            Task::Evaluate => "evaluate",
            Task::Compare => "compare",
            Task::Audit => "audit",
            Task::Leaks => "leaks",
            Task::Demo => "demo",
        }
    }
}

/// A source as it was typed, with `PATH` in place of its path, which may name its owner.
pub fn without_path(source: &str) -> String {
    match source.split_once('=') {
        Some((label @ ("ham" | "spam"), _)) => format!("{label}=PATH"),
        _ if source == Step::BUILTIN => source.to_owned(),
        _ => "PATH".to_owned(),
    }
}
