//! What the learners are told. It is the same whatever was planted.

use spamlab_corpus::Message;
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
            .replace("{marked}", self.key.summary.marked.as_str())
    }

    /// The header and the rows of the learners' two tables, which differ only in the labels.
    pub fn tables<'a>(&'a self) -> [(Vec<&'a str>, Vec<Vec<String>>); 2] {
        let has_senders = self.training.iter().any(|message| message.sender.is_some());
        // Each of a message's cells, with the name of its column.
        let cells = |message: &'a Message| {
            let known = [
                ("id", Some(message.id.clone())),
                ("label", message.label.as_ref().map(ToString::to_string)),
                ("text", Some(message.text.clone())),
                ("sender", has_senders.then(|| message.sender.clone().unwrap_or_default())),
                ("date", message.date.map(|date| date.to_string())),
            ];
            let planted =
                message.columns.iter().map(|column| (&*column.name, column.value.clone()));
            known.into_iter().filter_map(|(name, cell)| Some((name, cell?))).chain(planted)
        };
        [&self.training, &self.sealed].map(|messages| {
            let header = cells(&messages[0]).map(|(name, _)| name).collect();
            let row = |message| cells(message).map(|(_, cell)| cell).collect();
            (header, messages.iter().map(row).collect())
        })
    }
}
