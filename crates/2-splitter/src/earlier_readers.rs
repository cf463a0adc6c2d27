//! A model must know its own training mail, though the release that trained it may have made another
//! text of the same raw mail.

use std::sync::Arc;

use foldhash::HashMap;
use spamlab_common::Silent;
use spamlab_corpus::{Message, OtherReadings};
use spamlab_tokenizer::subject_and_body;

use crate::Seen;
use crate::documents::Documents;

/// Less than a model keeps of each message.
const SUBJECT_LENGTH: usize = 60;

/// `copies` has the position in `seen` of a near copy of each message's text. This adds the copies
/// of their other readings, and the raw mails that have the same id and subject.
pub(crate) fn complete<'a>(
    mut copies: Vec<Option<usize>>,
    messages: impl Iterator<Item = &'a Message>,
    seen: &Seen,
) -> Vec<Option<usize>> {
    if seen.text_rules().has_todays_reader() {
        return copies;
    }
    let messages: Vec<&Message> = messages.collect();
    let others = OtherReadings::of(messages.iter().copied());
    // A search indexes all of the model's mail, however few the queries.
    if !others.messages.is_empty() {
        let documents = Documents::new(&others.messages, false, seen.text_rules(), &Silent);
        let rows = Vec::from_iter(0..others.messages.len());
        let found = seen.copies_among(&Arc::new(documents), &rows, &Silent);
        for (&(owner, _), copy) in others.owners.iter().zip(found) {
            copies[owner] = copies[owner].or(copy);
        }
    }
    let by_id: HashMap<&str, usize> =
        (0..seen.len()).map(|stored| (seen.id(stored), stored)).collect();
    for (copy, message) in copies.iter_mut().zip(messages) {
        let is_same = |stored: &usize| is_mail_with_subject(message, &seen.excerpt(*stored));
        *copy = copy.or_else(|| by_id.get(&*message.id).copied().filter(is_same));
    }
    copies
}

/// Whether `message` is raw mail, and `excerpt` starts with its subject.
fn is_mail_with_subject(message: &Message, excerpt: &str) -> bool {
    let subject = Message::new("", subject_and_body(&message.text).0).excerpt(SUBJECT_LENGTH);
    let is_mail_file = message.sender.is_some() && message.id.contains('/');
    (message.is_from_mailbox || is_mail_file)
        && !subject.is_empty()
        && excerpt.starts_with(subject.trim_end_matches('…'))
}
