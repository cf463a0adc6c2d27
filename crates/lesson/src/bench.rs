//! The messages that the page stores and classifies by itself.

use serde::Serialize;
use spamlab_common::Random;
use spamlab_corpus::{Label, Message};
use spamlab_evaluator::Error;
use spamlab_splitter::{Dataset, Settings, Split, SplitError};
use ts_rs::TS;

use super::decency::{is_fit_to_project, is_spam};
use super::trimming::opening;

/// With `MOST_BYTES`, this keeps the stored mail under 2 MB.
const MOST_STORED: usize = 600;
const MOST_BYTES: usize = 3000;
const EXAMPLES: usize = 12;
/// Examples are drawn from mail of this length where there is enough, to fit on a projector.
const PREFERRED_BYTES: std::ops::Range<usize> = 40..700;

const PRACTICE_STORED: [(&str, &str); 10] = [
    ("ham", "Choir practice moves to Wednesday evening. Bring the blue folder."),
    ("ham", "I left the spare key under the flowerpot. Feed the cat twice a day."),
    ("ham", "The dentist can see you on Friday at ten. Reply if that does not suit."),
    ("ham", "Your library book is due on Monday. Renew it at the desk or online."),
    ("ham", "Shall we walk to the lake on Sunday? I can bring soup and bread."),
    ("ham", "Here are the minutes. Tell me by Friday if I left anything out."),
    ("spam", "You are our lucky winner! Send a small fee today to collect your jackpot."),
    ("spam", "Your wallet is frozen. Type your secret code here today to unlock it."),
    ("spam", "Miracle drops melt fat overnight. Buy two bottles, get one free!"),
    ("spam", "Double your savings in a week with our secret coin. Zero risk, buy today."),
];
const PRACTICE_EXAMPLES: [(&str, &str); 4] = [
    ("spam", "Lucky you! Collect your free jackpot today."),
    ("ham", "Can you bring the spare folder to choir on Wednesday?"),
    ("ham", "Send me your door code today and I will collect your post."),
    ("spam", "Renew online by Monday or lose the lot."),
];

#[derive(Serialize, TS)]
pub(super) struct Bench {
    /// Commonest among the stored first, which is the order in which labels win a tie.
    labels: Vec<Label>,
    /// In the order of their content hashes.
    stored: Vec<StoredMessage>,
    /// Held-out mail to try.
    examples: Vec<ExampleMessage>,
    /// The size of the training side that `stored` is drawn from.
    training_messages: usize,
    /// How many of `stored` are only the start of a message.
    shortened: usize,
    /// The messages are made up, in place of redacted mail.
    practice: bool,
}

#[derive(Serialize, TS)]
struct StoredMessage {
    label: Label,
    text: String,
    /// The rank of its content hash. The hash itself does not fit in a JavaScript number.
    hash: usize,
    is_fit_to_project: bool,
}

#[derive(Serialize, TS)]
struct ExampleMessage {
    label: Label,
    text: String,
    is_spam: bool,
}

impl Bench {
    pub(super) fn of(split: &Split, seed: u64) -> Result<Bench, Error> {
        let share = MOST_STORED as f64 / split.train.len() as f64;
        let sample = split.train.sample(share, seed);
        let shorten = |message: &Message| Message {
            label: message.label.clone(),
            ..Message::new("", opening(&message.text, MOST_BYTES))
        };
        let mut examples: Vec<&Message> = split.test.messages().collect();
        Random::new(seed, "examples").shuffle(&mut examples);
        examples.sort_by_cached_key(|message| {
            (!is_fit_to_project(message), !PREFERRED_BYTES.contains(&message.text.len()))
        });
        let examples = examples.into_iter().take(EXAMPLES).map(shorten).collect();
        Ok(Bench {
            training_messages: split.train.len(),
            shortened: sample.messages().filter(|message| message.text.len() > MOST_BYTES).count(),
            ..Bench::storing(sample.messages().map(shorten).collect(), examples)?
        })
    }

    pub(super) fn practice() -> Bench {
        let message = |(label, text)| Message::new("", text).labelled(label);
        let stored = PRACTICE_STORED.map(message);
        let examples = PRACTICE_EXAMPLES.map(message);
        let bench = Bench::storing(stored.into(), examples.into());
        Bench { practice: true, ..bench.expect("the practice messages are labelled") }
    }

    fn storing(stored: Vec<Message>, examples: Vec<Message>) -> Result<Bench, SplitError> {
        let dataset = Dataset::of(stored, Settings::default())?;
        let train = dataset.train_on_all();
        let label = |class: usize| dataset.labels()[class].clone();
        // A part is in the order of its hashes.
        let hashes: Vec<u64> = train.examples().map(|example| example.hash).collect();
        let stored = train.examples().map(|example| StoredMessage {
            label: label(example.class),
            text: example.message.text.clone(),
            hash: hashes.partition_point(|&hash| hash < example.hash),
            is_fit_to_project: is_fit_to_project(example.message),
        });
        let example = |message: Message| {
            Some(ExampleMessage {
                is_spam: is_spam(&message),
                label: message.label?,
                text: message.text,
            })
        };
        Ok(Bench {
            labels: train.seen().classes_by_frequency().into_iter().map(label).collect(),
            stored: stored.collect(),
            examples: examples.into_iter().filter_map(example).collect(),
            training_messages: train.len(),
            shortened: 0,
            practice: false,
        })
    }
}
