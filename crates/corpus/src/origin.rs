/// The facts about a corpus's source that affect what is made from it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// It is the teaching corpus and nothing else, and so is nobody's private mail.
    pub is_builtin: bool,
    /// Some of it is from a mail program's own mailbox.
    pub is_mailbox: bool,
    /// The name of the column that held the texts, if it came from a table.
    pub text_column: Option<String>,
}

impl Origin {
    /// The origin of this corpus and `other` together.
    #[must_use]
    pub fn and(&self, other: &Origin) -> Origin {
        Origin {
            is_builtin: self.is_builtin && other.is_builtin,
            is_mailbox: self.is_mailbox || other.is_mailbox,
            text_column: self.text_column.clone(),
        }
    }
}
