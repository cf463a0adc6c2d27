use serde::Serialize;
use ts_rs::TS;

/// How far a score can be trusted. Every report, page and host takes it from here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    /// No test message has a near copy in training, and nothing else was found.
    HeldOut,
    /// None has a near copy, but something else may inflate the score.
    Doubtful,
    /// The test mail came later, and some of it repeats earlier mail, as it would for a live filter.
    Repeats,
    /// Some test messages have a near copy in training.
    Leaked,
    /// The training mail is unknown, or there is no split yet.
    Unchecked,
}

impl Standing {
    /// For a split in which so many test messages have `copies` in training.
    pub fn of_split(copies: usize, in_time_order: bool) -> Standing {
        match copies {
            0 => Standing::HeldOut,
            _ if in_time_order => Standing::Repeats,
            _ => Standing::Leaked,
        }
    }

    /// The same, once it is known whether anything else may inflate the score. A copy is surer than
    /// any such risk, so only a held-out score becomes doubtful.
    #[must_use]
    pub fn with_risks(self, has_risks: bool) -> Standing {
        if has_risks && self == Standing::HeldOut { Standing::Doubtful } else { self }
    }

    /// Whether any test message has a near copy in training.
    pub fn has_copies(self) -> bool {
        matches!(self, Standing::Repeats | Standing::Leaked)
    }
}
