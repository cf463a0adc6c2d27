use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;

use anyhow::Result;
use clap::Args;
use spamlab_corpus::{Fingerprint, Label, Message};
use spamlab_ingest::Reading;
use spamlab_report::{Inspection, Sample, terminal};

use crate::flags::CORPUS_HELP;
use crate::input::{self, ReadFlags};
use crate::output::{print, print_json, print_lines, tame_json, warn};

const MOST_SAMPLES: usize = 5;

/// Show what was read, guessed and skipped
#[derive(Args)]
#[command(after_help = "Examples:
  spamlab inspect mail/
  spamlab inspect spam.csv --encoding windows-1252 --records")]
pub(crate) struct Inspect {
    #[arg(required = true, help = CORPUS_HELP)]
    corpus: Vec<OsString>,
    /// Print every message with its words, as JSON Lines
    #[arg(long)]
    records: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadFlags,
}

impl Inspect {
    pub(crate) fn run(self) -> Result<()> {
        let reading = input::read(&self.corpus, &self.read.options())?;
        if self.records {
            let headers = self.read.headers;
            let messages = input::announce(reading, headers);
            return print_lines(messages.iter().map(|message| record(message, headers)));
        }
        let inspection = inspection(&reading);
        if self.json {
            print_json(&inspection)?
        } else {
            print(&terminal::inspection(&inspection))?
        }
        inspection.warnings.iter().for_each(warn);
        Ok(())
    }
}

/// A split's files carry their headers along, but only `--headers` makes words of them.
fn record(message: &Message, with_headers: bool) -> String {
    let headers = if with_headers { &message.headers } else { "" };
    let words = [&message.text, headers].map(spamlab_tokenizer::words);
    let mut met = HashSet::new();
    let distinct: Vec<&str> = words
        .iter()
        .flatten()
        .map(|word| word.text.as_str())
        .filter(|word| met.insert(*word))
        .collect();
    tame_json(spamlab_ingest::message_json(message, Some(&distinct)))
}

fn inspection(Reading { messages, account, .. }: &Reading) -> Inspection {
    let mut inspection = input::summary(account, messages.len());
    input::count_labels(&mut inspection, messages);
    let labels: Vec<Label> = inspection.labels.keys().cloned().collect();
    inspection.positive = Label::positive_among(&labels).map(|class| labels[class].clone());
    inspection.fingerprint = Some(Fingerprint::of(messages));
    inspection.without_text =
        messages.iter().filter(|message| message.text.trim().is_empty()).count();
    inspection.with_sender = messages.iter().filter(|message| message.sender.is_some()).count();
    let dates = || messages.iter().filter_map(|message| message.date);
    inspection.with_date = dates().count();
    inspection.dates = dates().min().zip(dates().max()).map(<[_; 2]>::from);
    let columns: BTreeSet<&str> =
        messages.iter().flat_map(|message| &message.columns).map(|column| &*column.name).collect();
    inspection.columns = columns.into_iter().map(str::to_owned).collect();

    let each = (MOST_SAMPLES / labels.len().max(1)).max(1);
    let with_label = |label| {
        messages.iter().filter(move |message| message.label.as_ref() == Some(label)).take(each)
    };
    let sample = |message: &Message| Sample {
        id: message.id.clone(),
        label: message.label.clone(),
        excerpt: message.excerpt(140),
    };
    inspection.samples =
        labels.iter().flat_map(with_label).take(MOST_SAMPLES).map(sample).collect();
    inspection
}
