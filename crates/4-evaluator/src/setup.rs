use serde::Serialize;
use spamlab_corpus::Fingerprint;
use spamlab_splitter::By;

/// What was scored and how: enough to run it again.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Setup {
    /// A classifier's name, or the file that the predictions came from.
    pub classifier: Option<String>,
    /// `None` unless spamlab made the split.
    pub by: Option<By>,
    /// There was no split: each message was classified in date order, and then learned.
    pub online: bool,
    /// The seed of every shuffle.
    pub seed: u64,
    /// The similarity from which messages counted as near copies. `None` where no text was seen.
    pub similarity: Option<f64>,
    /// The fingerprint of all the mail that was read.
    pub fingerprint: Option<Fingerprint>,
    /// The fingerprint of which messages were on which side.
    pub split_fingerprint: Option<Fingerprint>,
    /// The fingerprint of another tool's predictions, where those were scored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub predictions_fingerprint: Option<Fingerprint>,
    /// Messages without the sender, value or plausible date that the split or order goes by.
    pub lacking: usize,
    /// Test messages left out as near copies of training mail.
    pub dropped_copies: usize,
}
