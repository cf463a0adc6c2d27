//! The whole idea in one file: a spam classifier, a score that lies, and a score that does not.
//!
//! Run it with `cargo run --example from_scratch`. To use your own mail, add the path of a CSV
//! file that has the columns `label` and `text`.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::error::Error;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use regex::Regex;
use unicode_segmentation::UnicodeSegmentation;

const TEACHING_MAIL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/teaching.csv");
/// Another seed gives other test mail, and so another score. Try a few.
const SEED: u64 = 0;

#[derive(Clone)]
struct Message {
    label: String,
    words: BTreeSet<String>,
}

// Two types, so that the compiler refuses one where the other belongs.
struct Train(Vec<Message>);
struct Test(Vec<Message>);

/// Step 1, the tokenizer: a text becomes its set of words. Of a link, only the host is kept.
fn read_mail(path: &str) -> Result<Vec<Message>, Box<dyn Error>> {
    let link = Regex::new("https?://(?<host>[a-z0-9.-]+)[!-~]*")?;
    let mut table = csv::Reader::from_path(path)?;
    let header = table.headers()?;
    let label_column = header.iter().position(|name| name == "label").ok_or("no `label` column")?;
    let text_column = header.iter().position(|name| name == "text").ok_or("no `text` column")?;

    let mut mail = Vec::new();
    for row in table.records() {
        let row = row?;
        let text = row[text_column].to_lowercase();
        let words = link.replace_all(&text, "$host").unicode_words().map(String::from).collect();
        mail.push(Message { label: row[label_column].to_owned(), words });
    }
    Ok(mail)
}

fn shared_words(a: &Message, b: &Message) -> usize {
    a.words.intersection(&b.words).count()
}

/// Near copies share at least 80% of all the words that they use.
fn are_near_copies(a: &Message, b: &Message) -> bool {
    let shared = shared_words(a, b);
    let all = a.words.len() + b.words.len() - shared;
    100 * shared >= 80 * all
}

/// Step 2, the splitter: near copies form a family, and each family is kept on one side.
fn split(mail: &[Message], seed: u64) -> (Train, Test) {
    let mut families: Vec<Vec<Message>> = Vec::new();
    for message in mail {
        let has_copy =
            |family: &mut Vec<Message>| family.iter().any(|other| are_near_copies(message, other));
        // A message with near copies in several families joins them into one.
        let mut family: Vec<Message> = families.extract_if(.., has_copy).flatten().collect();
        family.push(message.clone());
        families.push(family);
    }
    families.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
    let (fifth, rest) = families.split_at(families.len() / 5);
    (Train(rest.concat()), Test(fifth.concat()))
}

/// Step 3, the classifier: the label of the training message that shares the most words.
/// If several share as many, the shortest wins.
fn classify<'a>(train: &'a Train, message: &Message) -> &'a str {
    let nearness = |other: &&Message| (shared_words(message, other), Reverse(other.words.len()));
    let nearest = train.0.iter().max_by_key(nearness).expect("there is training mail");
    &nearest.label
}

/// Step 4, the evaluator: the percentage of the test mail that gets its true label.
fn accuracy<'a>(test: &Test, verdict: impl Fn(&Message) -> &'a str) -> f64 {
    let right = test.0.iter().filter(|message| verdict(message) == message.label).count();
    100.0 * right as f64 / test.0.len() as f64
}

fn commonest_label(train: &Train) -> &str {
    let labels: BTreeSet<&str> = train.0.iter().map(|message| message.label.as_str()).collect();
    let count = |label: &&str| train.0.iter().filter(|message| message.label == *label).count();
    labels.into_iter().max_by_key(count).expect("there is training mail")
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).unwrap_or(TEACHING_MAIL.to_owned());
    let (train, test) = split(&read_mail(&path)?, SEED);
    if test.0.is_empty() {
        return Err("too little mail to keep a fifth for the test".into());
    }
    println!("{} training messages, {} test messages", train.0.len(), test.0.len());

    // Wrong: each message finds itself. To cheat like this, we must build a false `Test`.
    let leaked = Test(train.0.clone());
    let score = accuracy(&leaked, |message| classify(&train, message));
    println!("{score:5.1}%  on its training mail");

    // Right: the classifier has seen neither these messages nor their near copies.
    let score = accuracy(&test, |message| classify(&train, message));
    println!("{score:5.1}%  on the test mail, with copies kept on one side");

    // The baseline: a classifier that cannot beat this has learned nothing.
    let commonest = commonest_label(&train);
    let score = accuracy(&test, |_| commonest);
    println!("{score:5.1}%  on the test mail, by always saying {commonest}");
    Ok(())
}

#[cfg(test)]
#[path = "../tests/from_scratch/against_the_engine.rs"]
mod against_the_engine;
