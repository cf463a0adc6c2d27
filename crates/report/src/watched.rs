//! What was seen while a script ran. It is read from its host as JSON, and written as the report.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, json};
use spamlab_leakage::script::{Cause, Omission, Place, Reason, Status};

/// A whole script's scores and findings, or one cell's.
#[derive(Deserialize, Serialize)]
pub struct Watched {
    pub(crate) scores: Vec<Score>,
    pub(crate) findings: Vec<Finding>,
}

#[derive(Deserialize, Serialize)]
pub(crate) struct Score {
    #[serde(flatten)]
    pub place: Place,
    pub model: String,
    pub messages: usize,
    pub status: Status,
    /// A report as JSON, or null.
    pub claimed: Value,
    /// Likewise.
    pub redone: Value,
    #[serde(serialize_with = "in_words")]
    pub reason: Option<Reason>,
    #[serde(serialize_with = "each_in_words")]
    pub not_redone: Vec<Omission>,
}

#[derive(Deserialize)]
pub(crate) struct Finding {
    #[serde(flatten)]
    pub cause: Cause,
    pub place: Place,
    /// Python that scores the same steps in the right order, where that can be written.
    pub mended: Option<String>,
}

impl Finding {
    pub(crate) fn fix(&self) -> &str {
        self.mended.as_deref().unwrap_or(self.cause.advice())
    }
}

impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (cause, mut all) = (&self.cause, json!(self.place));
        all["code"] = json!(cause.code());
        all["kind"] = json!(cause.kind());
        all["message"] = json!(cause.message());
        all["why"] = json!(cause.why());
        all["fix"] = json!(self.fix());
        all.serialize(serializer)
    }
}

fn in_words<S: Serializer>(reason: &Option<Reason>, serializer: S) -> Result<S::Ok, S::Error> {
    reason.as_ref().map(Reason::to_string).serialize(serializer)
}

fn each_in_words<S: Serializer>(all: &[Omission], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(all.iter().map(Omission::to_string))
}
