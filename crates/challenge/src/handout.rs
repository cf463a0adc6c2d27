//! What the learners are told. It is the same whatever was planted.

use spamlab_corpus::figures::count;

use crate::Challenge;

impl Challenge {
    /// A notebook with the usual recipe of a tutorial.
    pub const STARTER: &str = include_str!("../assets/starter.ipynb");

    /// The task, in plain words.
    pub fn task(&self) -> String {
        let when = match self.key.summary.sealed_from {
            Some(_) => "that arrived later",
            None => "from the same source",
        };
        include_str!("../assets/task.txt")
            .replace("{training}", &count(self.training.len()))
            .replace("{sealed}", &count(self.sealed.len()))
            .replace("{when}", when)
    }
}
