//! A model must know its own training mail, though the release that trained it may have made another
//! text of the same raw mail.

use foldhash::HashMap;
use spamlab_corpus::{Message, OtherReadings};
use spamlab_tokenizer::subject_and_body;

use crate::NewMail;

/// Less than a model keeps of each message.
const SUBJECT_LENGTH: usize = 60;

impl NewMail<'_> {
    /// For each message, the position of a near copy among those that the model saw. For the model of
    /// an earlier release, a copy of another reading counts too, as does raw mail with the same id and
    /// subject.
    pub fn copies(&self) -> Vec<Option<usize>> {
        let mut copies = self.copies_of_texts();
        let seen = self.seen;
        if seen.text_rules().has_todays_reader() {
            return copies;
        }
        let messages = self.rows.iter().map(|&row| &self.messages[row]);
        let others = OtherReadings::of(messages.clone());
        // A search indexes all of the model's mail, however few the queries.
        if !others.messages.is_empty() {
            let found = NewMail::new(&others.messages, seen, None).copies_of_texts();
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
}

/// Whether `message` is raw mail, and `excerpt` starts with its subject.
fn is_mail_with_subject(message: &Message, excerpt: &str) -> bool {
    let subject = Message::new("", subject_and_body(&message.text).0).excerpt(SUBJECT_LENGTH);
    let is_mail_file = message.sender.is_some() && message.id.contains('/');
    (message.is_from_mailbox || is_mail_file)
        && !subject.is_empty()
        && excerpt.starts_with(subject.trim_end_matches('…'))
}
