use std::collections::BTreeSet;

use crate::{Fingerprint, Label, Message};

/// More labels than this means that the wrong column was taken for the label.
pub const MAX_LABELS: usize = 1000;

/// Messages that all have a label.
#[derive(Clone, Debug)]
pub struct Corpus {
    messages: Vec<Message>,
    labels: Vec<Label>,
    classes: Vec<usize>,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CorpusError {
    #[error("there are no messages")]
    Empty,
    #[error("{id} has no label. Give one as LABEL=PATH, for example spam=Junk.mbox")]
    Unlabelled { id: String },
    #[error(
        "there are {0} different labels, and the limit is {MAX_LABELS}. \
         Name the right column with --label-column"
    )]
    TooManyLabels(usize),
}

impl Corpus {
    pub fn new(messages: Vec<Message>) -> Result<Corpus, CorpusError> {
        let unlabelled = |message: &Message| CorpusError::Unlabelled { id: message.id.clone() };
        let each: Vec<&Label> = messages
            .iter()
            .map(|message| message.label.as_ref().ok_or_else(|| unlabelled(message)))
            .collect::<Result<_, _>>()?;
        let mut distinct = BTreeSet::new();
        distinct.extend(each.iter().copied());
        let labels: Vec<Label> = distinct.into_iter().cloned().collect();
        match labels.len() {
            0 => return Err(CorpusError::Empty),
            count if count > MAX_LABELS => return Err(CorpusError::TooManyLabels(count)),
            _ => {}
        }
        let classes = each.iter().map(|&own| labels.partition_point(|label| label < own)).collect();
        Ok(Corpus { messages, labels, classes })
    }

    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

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

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.messages)
    }
}
