//! A closer look at what was read.

use std::collections::{BTreeSet, HashSet};

use spamlab_corpus::{Fingerprint, Label, Message};
use spamlab_report::{Inspection, Sample};

use crate::{Messages, json};

const MOST_SAMPLES: usize = 5;
const EXCERPT_LENGTH: usize = 140;

impl Messages {
    /// What was read, guessed and skipped, with counts and a few samples.
    pub fn inspection(&self) -> Inspection {
        let messages = &self.list;
        let count = |has: fn(&Message) -> bool| messages.iter().filter(|&one| has(one)).count();
        let dates = || messages.iter().filter_map(|message| message.date);
        let columns = messages.iter().flat_map(|message| &message.columns);
        let columns: BTreeSet<&str> = columns.map(|column| &*column.name).collect();

        let mut inspection = self.notes.readings.first().cloned().unwrap_or_default();
        let labels: Vec<Label> = inspection.labels.keys().cloned().collect();
        inspection.positive = Label::positive_among(&labels).map(|class| labels[class].clone());
        inspection.fingerprint = Some(Fingerprint::of(messages));
        inspection.without_text = count(|message| message.text.trim().is_empty());
        inspection.with_sender = count(|message| message.sender.is_some());
        inspection.with_date = dates().count();
        inspection.dates = dates().min().zip(dates().max()).map(<[_; 2]>::from);
        inspection.columns = columns.into_iter().map(str::to_owned).collect();
        inspection.samples = samples(messages, &labels);
        inspection
    }

    /// Each message with its distinct words, as a line of JSON.
    pub fn records(&self) -> impl Iterator<Item = String> {
        self.list.iter().map(|message| {
            // A split's files carry their headers along, whether or not they are to be words.
            let headers = if self.headers { &message.headers } else { "" };
            let words = [&message.text, headers].map(spamlab_tokenizer::words);
            let (mut met, mut distinct) = (HashSet::new(), Vec::new());
            for word in words.iter().flatten().map(|word| word.text.as_str()) {
                if met.insert(word) {
                    distinct.push(word);
                }
            }
            json::safe_to_print(spamlab_ingest::message_json(message, Some(&distinct)))
        })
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
