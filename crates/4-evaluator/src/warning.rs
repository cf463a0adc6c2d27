use serde::Serialize;
use spamlab_common::{Advice, Advise};
use ts_rs::TS;

use crate::Code;

/// Something about a score that its reader should know.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Warning {
    /// Its cause.
    pub code: Code,
    /// What was seen, why it matters and what to try.
    pub message: Advice,
}

impl Code {
    /// A warning with this cause.
    pub fn warning(self, message: impl Into<Advice>) -> Warning {
        Warning { code: self, message: message.into() }
    }
}

impl Advise for Warning {
    fn advice(&self) -> Advice {
        self.message.clone()
    }
}
