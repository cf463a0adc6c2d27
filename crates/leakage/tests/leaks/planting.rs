//! A corpus with nothing to learn, and leaks to plant in it. The lesson's tests use it too.

use spamlab_common::Random;
use spamlab_corpus::{Corpus, Date, Message};
use spamlab_splitter::{Dataset, Settings};

pub(crate) fn is_spam(row: usize) -> bool {
    row.is_multiple_of(3)
}

pub(crate) fn day(number: usize) -> Option<Date> {
    Date::from_unix(1_700_000_000 + 86_400 * number as i64)
}

/// 300 messages, a third of them spam: no copies, a sender and a day each. The words are drawn
/// without regard to the label, so whatever a classifier finds here was planted.
pub(crate) fn clean() -> Vec<Message> {
    let mut random = Random::new(0, "clean corpus");
    let message = |row: usize| {
        let text = Vec::from_iter((0..30).map(|_| format!("w{}", random.below(600)))).join(" ");
        let label = if is_spam(row) { "spam" } else { "ham" };
        let mut message = Message::new(format!("m{row}"), text).labelled(label);
        message.sender = Some(format!("s{row}@example.org"));
        message.date = day(row);
        message
    };
    (0..300).map(message).collect()
}

pub(crate) fn planted(mut plant: impl FnMut(usize, &mut Message)) -> Vec<Message> {
    let mut messages = clean();
    messages.iter_mut().enumerate().for_each(|(row, message)| plant(row, message));
    messages
}

/// The spam becomes 20 campaigns of five near copies.
pub(crate) fn with_campaigns() -> Vec<Message> {
    let originals = clean();
    planted(|row, message| {
        if is_spam(row) {
            message.text = format!("{} c{row}", originals[row % 60].text);
        }
    })
}

pub(crate) fn dataset(messages: Vec<Message>) -> Dataset {
    Dataset::new(Corpus::new(messages).unwrap(), Settings::default())
}
