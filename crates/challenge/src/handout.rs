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
    pub fn tables(&self) -> [(Vec<&str>, Vec<Vec<String>>); 2] {
        let any = |has: fn(&Message) -> bool| self.training.iter().any(has);
        let (has_senders, has_dates) = (any(|m| m.sender.is_some()), any(|m| m.date.is_some()));
        let cells = |message: &'_ Message| {
            let mut cells = vec![message.id.clone()];
            cells.extend(message.label.as_ref().map(ToString::to_string));
            cells.push(message.text.clone());
            cells.extend(has_senders.then(|| message.sender.clone().unwrap_or_default()));
            cells.extend(message.date.map(|date| date.to_string()));
            cells.extend(message.columns.iter().map(|column| column.value.clone()));
            cells
        };
        [(&self.training, Some("label")), (&self.sealed, None)].map(|(messages, label)| {
            let known = [
                Some("id"),
                label,
                Some("text"),
                has_senders.then_some("sender"),
                has_dates.then_some("date"),
            ];
            let planted = messages[0].columns.iter().map(|column| &*column.name);
            let header = known.into_iter().flatten().chain(planted).collect();
            (header, messages.iter().map(cells).collect())
        })
    }
}
