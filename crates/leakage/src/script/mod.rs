//! The leaks in someone's own script. A host watches it run and tells what it saw; this checks its
//! test mail, and words the findings.

mod causes;
mod reasons;
mod tested;

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

pub use self::causes::Cause;
pub use self::reasons::{Omission, Reason};
pub use self::tested::{Tested, TestedRow};

/// Where a call stands.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Place {
    /// From 1. In a notebook, within its cell.
    pub line: u32,
    /// In a notebook, the cell's number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell: Option<u32>,
    /// Where the call is in a file that the script imports.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The line's text.
    #[serde(skip_serializing)]
    pub source: String,
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.cell, &self.file) {
            (Some(cell), _) => write!(f, "cell {cell}"),
            (None, Some(file)) => write!(f, "{file}, line {}", self.line),
            (None, None) => write!(f, "line {}", self.line),
        }
    }
}

/// What is known of a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// Test mail, or its labels, reached the model.
    Leaked,
    /// Every row was followed, and no check found a leak.
    HeldOut,
    /// No leak was found, but not every row could be followed.
    Unchecked,
}
