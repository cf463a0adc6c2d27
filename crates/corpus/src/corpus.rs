use std::collections::BTreeSet;

use spamlab_common::{Advice, Advise, Setting, advice};

use crate::{Fingerprint, Label, Message, Origin};

/// More labels than this means that the wrong column was taken for the label.
pub const MAX_LABELS: usize = 1000;

/// Messages that all have a label.
#[derive(Clone, Debug)]
pub struct Corpus {
    messages: Vec<Message>,
    labels: Vec<Label>,
    classes: Vec<usize>,
    origin: Origin,
}

/// Why some messages are not a [`Corpus`].
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct CorpusError(Advice);

impl Advise for CorpusError {
    fn advice(&self) -> Advice {
        self.0.clone()
    }
}

impl Corpus {
    /// Refuses no messages, a message without a label, and more than [`MAX_LABELS`] labels.
    pub fn new(messages: Vec<Message>) -> Result<Corpus, CorpusError> {
        if let Some(message) = messages.iter().find(|message| message.label.is_none()) {
            return Err(CorpusError(advice![
                format!("{} has no label. Give one as ", message.id),
                Advice::labelled("LABEL", "PATH"),
                ", for example ",
                Advice::labelled("spam", "Junk.mbox"),
            ]));
        }
        let each = messages.iter().flat_map(|message| &message.label);
        let mut distinct = BTreeSet::new();
        distinct.extend(each.clone());
        let count = distinct.len();
        if count == 0 {
            return Err(CorpusError("there are no messages".into()));
        } else if count > MAX_LABELS {
            return Err(CorpusError(advice![
                format!("there are {count} different labels, and the limit is {MAX_LABELS}. "),
                "Name the right column with ",
                Setting::LabelColumn,
            ]));
        }
        let labels: Vec<Label> = distinct.into_iter().cloned().collect();
        let classes = each.map(|given| labels.partition_point(|label| label < given)).collect();
        Ok(Corpus { messages, labels, classes, origin: Origin::default() })
    }

    /// The same corpus, with its origin known. Until then it counts as private.
    #[must_use]
    pub fn with_origin(self, origin: Origin) -> Corpus {
        Corpus { origin, ..self }
    }

    /// Where it came from.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// In the order they were given.
    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    /// Gives the messages back.
    pub fn into_messages(self) -> Vec<Message> {
        self.messages
    }

    /// The distinct labels, in alphabetical order. A *class* is a position in this list.
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// The class of each message.
    pub fn classes(&self) -> &[usize] {
        &self.classes
    }

    /// The fingerprint of all its messages.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.messages)
    }
}
