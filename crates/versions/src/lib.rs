//! Every way in which a file from an earlier release differs from today's. Other crates ask these
//! questions, and never compare version numbers.

/// The rules that turn a mail into words. Files record them as the *tokenizer version*, and a stored
/// model keeps the rules that it was trained with, so that its verdicts never change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum TextRules {
    /// The first rules.
    V1 = 1,
    /// The text is what a mail program would show.
    V2,
    /// An earlier filter's marks are removed too, more disguises are undone, and mail from one
    /// template counts as copies.
    #[default]
    V3,
}

impl TextRules {
    /// Today's rules, and then each earlier set.
    pub const NEWEST_FIRST: [TextRules; 3] = [TextRules::V3, TextRules::V2, TextRules::V1];

    /// The rules that a file records as `version`, if this release knows them.
    pub fn of_version(version: u32) -> Option<TextRules> {
        TextRules::NEWEST_FIRST.into_iter().find(|&rules| rules as u32 == version)
    }

    /// Whether invisible characters and hidden HTML are left out, attached mail is read, and
    /// charsets, flowed lines and missing cells are treated as the programs that show them do.
    pub fn reads_as_shown(self) -> bool {
        self >= TextRules::V2
    }

    /// Whether an earlier filter's subject tags and wrappers are removed.
    pub fn removes_filter_marks(self) -> bool {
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

    /// Whether HTML is also hidden by style sheets, by colour, and by lying off the screen.
    pub fn reads_style_sheets(self) -> bool {
        self >= TextRules::V3
    }

    /// Whether an attached mail follows a line of underscores, as Outlook sets off a forwarded one.
    pub fn sets_off_attached_mail(self) -> bool {
        self >= TextRules::V3
    }

    /// Whether misspelled transfer encodings, stray `=` signs and unusual `From ` lines are understood.
    pub fn repairs_faulty_mail(self) -> bool {
        self >= TextRules::V3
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
