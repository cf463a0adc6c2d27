//! Every way in which the words of an earlier release differ from today's. Other crates ask these
//! questions, and never compare version numbers.

/// The rules that turn a text into words. Files record them as the *tokenizer version*, and a stored
/// model keeps the rules that it was trained with, so that a text's score never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum TextRules {
    /// The first rules.
    V1 = 1,
    /// Invisible characters are left out.
    V2,
    /// An earlier filter's tags are removed too, look-alike letters are folded, and mail from one
    /// template counts as copies.
    V3,
    /// The same words, of texts that today's reader made from raw mail.
    #[default]
    V4,
}

impl TextRules {
    /// Every set of rules, the oldest first.
    pub const ALL: [TextRules; 4] = [TextRules::V1, TextRules::V2, TextRules::V3, TextRules::V4];

    /// The rules that a file records as `version`, if this release knows them.
    pub fn of_version(version: u32) -> Option<TextRules> {
        TextRules::ALL.into_iter().find(|&rules| rules as u32 == version)
    }

    /// Whether invisible characters are left out.
    pub fn removes_invisible_characters(self) -> bool {
        self >= TextRules::V2
    }

    /// Whether an earlier filter's subject tags are removed from a text.
    pub fn removes_tags(self) -> bool {
        self >= TextRules::V3
    }

    /// Whether messages that differ only in their numbers or their subjects are near copies.
    pub fn finds_templates(self) -> bool {
        self >= TextRules::V3
    }

    /// Whether letters of another script that pass for a word's own are taken for those.
    pub fn folds_look_alikes(self) -> bool {
        self >= TextRules::V3
    }

    /// Whether raw training mail was read as it is today. Otherwise the text that a model saw of a
    /// mail may be nearer to another of that mail's readings.
    pub fn has_todays_reader(self) -> bool {
        self >= TextRules::V4
    }
}
