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
#[error("{}", self.advice())]
pub enum CorpusError {
    /// There are no messages.
    Empty,
    /// A message has no label.
    Unlabelled {
        /// The first such message.
        id: String,
    },
    /// There are this many labels, which is more than [`MAX_LABELS`].
    TooManyLabels(usize),
}

impl Advise for CorpusError {
    fn advice(&self) -> Advice {
        match self {
            CorpusError::Empty => "there are no messages".into(),
            CorpusError::Unlabelled { id } => advice![
                format!("{id} has no label. Give one as "),
                Advice::labelled("LABEL", "PATH"),
                ", for example ",
                Advice::labelled("spam", "Junk.mbox"),
            ],
            CorpusError::TooManyLabels(count) => advice![
                format!("there are {count} different labels, and the limit is {MAX_LABELS}. "),
                "Name the right column with ",
                Setting::LabelColumn,
            ],
        }
    }
}

impl Corpus {
    /// Refuses no messages, a message without a label, and more than [`MAX_LABELS`] labels.
    pub fn new(messages: Vec<Message>) -> Result<Corpus, CorpusError> {
        let unlabelled = |message: &Message| CorpusError::Unlabelled { id: message.id.clone() };
        let each: Vec<&Label> = messages
            .iter()
            .map(|message| message.label.as_ref().ok_or_else(|| unlabelled(message)))
            .collect::<Result<_, _>>()?;
        let mut distinct = BTreeSet::new();
        distinct.extend(each.iter().copied());
        let labels: Vec<Label> = distinct.into_iter().cloned().collect();
        if labels.is_empty() {
            return Err(CorpusError::Empty);
        } else if labels.len() > MAX_LABELS {
            return Err(CorpusError::TooManyLabels(labels.len()));
        }
        let classes =
            each.iter().map(|&given| labels.partition_point(|label| label < given)).collect();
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
