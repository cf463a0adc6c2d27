//! Every way in which a file from an earlier release differs from today's. Other crates ask these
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

/// The layout of a model file. Each version adds parts after those of the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ModelFormat {
    /// The classifier, its threshold, its training mail and any weights.
    V1 = 1,
    /// Adds the headers that the user dropped or kept.
    V2,
    /// Adds sparse weights, and stores a weighted model's training mail last.
    V3,
    /// Adds the headers that are read, the texts that are removed, the label whose stretches are
    /// scored, a checksum of what a verdict needs, and the training mail's signatures.
    #[default]
    V4,
}

impl ModelFormat {
    /// The layout that a file records as `version`, if this release knows it.
    pub fn of_version(version: u32) -> Option<ModelFormat> {
        use ModelFormat::*;
        [V1, V2, V3, V4].into_iter().find(|&format| format as u32 == version)
    }

    /// Whether it lists the headers that the user dropped or kept.
    pub fn lists_chosen_headers(self) -> bool {
        self >= ModelFormat::V2
    }

    /// Whether sparse weights and then the training mail follow the other parts.
    pub fn stores_mail_last(self) -> bool {
        self >= ModelFormat::V3
    }

    /// Whether it ends with the signatures that find templates and quotes of its training mail.
    pub fn stores_signatures(self) -> bool {
        self >= ModelFormat::V4
    }

    /// Whether what a verdict needs has a length and a checksum of its own.
    pub fn checks_front_alone(self) -> bool {
        self >= ModelFormat::V4
    }

    /// Whether it says how `linear`'s weights are packed, and of which label it looks for a stretch.
    /// Otherwise they are `f32` after gaps, and it looks for none.
    pub fn describes_weights(self) -> bool {
        self >= ModelFormat::V4
    }

    /// Whether it lists the texts that are removed from mail.
    pub fn lists_removed_texts(self) -> bool {
        self >= ModelFormat::V4
    }

    /// Whether it lists the headers that are read. Without the list, all are.
    pub fn lists_allowed_headers(self) -> bool {
        self >= ModelFormat::V4
    }
}
