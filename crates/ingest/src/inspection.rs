//! The figures and samples that `inspect` shows. Field names are JSON keys.

use itertools::Itertools;
use serde::Serialize;
use spamlab_corpus::{Date, Fingerprint, Label, Message};
use ts_rs::TS;

use crate::Account;

const MOST_SAMPLES: usize = 5;
const EXCERPT_LENGTH: usize = 140;

/// An account, with the figures that only `inspect` shows.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Inspection {
    /// What was read, guessed and left out.
    #[serde(flatten)]
    pub account: Account,
    /// The label that would be the positive class.
    pub positive: Option<Label>,
    /// The fingerprint of the messages that were kept.
    pub fingerprint: Fingerprint,
    /// How many have an empty text.
    pub without_text: usize,
    /// How many have a sender.
    pub with_sender: usize,
    /// How many have a date.
    pub with_date: usize,
    /// The earliest and the latest date.
    pub dates: Option<[Date; 2]>,
    /// The names of the other columns.
    pub columns: Vec<String>,
    /// A few messages of each label.
    pub samples: Vec<Sample>,
}

/// A message that is shown as an example.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Sample {
    /// Where to find it.
    pub id: String,
    /// Its label, if it has one.
    pub label: Option<Label>,
    /// The start of its text.
    pub excerpt: String,
}

impl Inspection {
    /// Inspects `messages`, whose account is `account`.
    pub fn of(messages: &[Message], account: Account) -> Inspection {
        let labels = account.labels.keys().cloned().collect_vec();
        let dates = || messages.iter().filter_map(|message| message.date);
        let columns = messages.iter().flat_map(|message| &message.columns);
        let columns = columns.map(|column| &*column.name).unique().sorted();
        Inspection {
            account,
            positive: Label::positive_among(&labels).map(|class| labels[class].clone()),
            fingerprint: Fingerprint::of(messages),
            without_text: messages.iter().filter(|message| message.text.trim().is_empty()).count(),
            with_sender: messages.iter().filter(|message| message.sender.is_some()).count(),
            with_date: dates().count(),
            dates: dates().min().zip(dates().max()).map(<[_; 2]>::from),
            columns: columns.map(str::to_owned).collect(),
            samples: samples(messages, &labels),
        }
    }
}

fn samples(messages: &[Message], labels: &[Label]) -> Vec<Sample> {
    let each = (MOST_SAMPLES / labels.len().max(1)).max(1);
    let with_label = |label| {
        messages.iter().filter(move |message| message.label.as_ref() == Some(label)).take(each)
    };
    let sample = |message: &Message| Sample {
        id: message.id.clone(),
        label: message.label.clone(),
        excerpt: message.excerpt(EXCERPT_LENGTH),
    };
    labels.iter().flat_map(with_label).take(MOST_SAMPLES).map(sample).collect()
}
