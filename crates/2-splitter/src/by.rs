use std::str::FromStr;

use serde::{Serialize, Serializer};
use spamlab_corpus::Message;

/// What a split keeps on one side.
#[derive(Clone, Debug, Default, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum By {
    /// Each family of near copies and relatives.
    #[default]
    Similar,
    /// Each group of near copies. Relatives may be on both sides.
    Copies,
    /// Each group, and each sender.
    Sender,
    /// Each group, and each value of this column.
    #[strum(to_string = "column:{0}")]
    Column(String),
    /// Earlier mail trains, and later mail tests.
    Time,
    /// Nothing, so copies leak.
    Random,
}

impl By {
    /// What such a split does, in a sentence.
    pub fn description(&self) -> String {
        match self {
            By::Similar => "No test message has a copy or a relative in training.".into(),
            By::Copies => {
                "No test message has a near copy in training. It may have a relative.".into()
            }
            By::Sender => "No sender of the test mail is in training.".into(),
            By::Column(name) => format!("No \"{name}\" of the test mail is in training."),
            By::Time => "The test mail is later than the training mail.".into(),
            By::Random => "Copies of one message can be on both sides.".into(),
        }
    }

    /// The sender or value that it keeps on one side, whatever its case or outer spaces.
    pub fn key(&self, message: &Message) -> Option<String> {
        let value = match self {
            By::Sender => message.sender.clone(),
            By::Column(name) => match (message.column(name), name.to_lowercase().as_str()) {
                (Some(value), _) => Some(value.to_owned()),
                // These columns are read into fields of the message.
                (_, "sender" | "from") => message.sender.clone(),
                (_, "date") => message.date.map(|date| date.to_string()),
                (_, "id") => Some(message.id.clone()),
                _ => None,
            },
            By::Similar | By::Copies | By::Time | By::Random => None,
        };
        value.map(|value| value.trim().to_lowercase()).filter(|value| !value.is_empty())
    }
}

impl FromStr for By {
    type Err = String;

    fn from_str(text: &str) -> Result<By, String> {
        let (kind, column) = text.split_once(':').unwrap_or((text, ""));
        match (kind.to_lowercase().as_str(), column) {
            ("similar", "") => Ok(By::Similar),
            ("copies", "") => Ok(By::Copies),
            ("sender", "") => Ok(By::Sender),
            ("time", "") => Ok(By::Time),
            ("random", "") => Ok(By::Random),
            ("column", name) if !name.is_empty() => Ok(By::Column(name.to_owned())),
            _ => Err("choose similar, copies, sender, column:NAME, time or random".into()),
        }
    }
}

impl Serialize for By {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
