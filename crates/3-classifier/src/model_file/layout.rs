//! What a model file holds in today's format. The fields are stored in this order, without names, so
//! any change here needs a new format version.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use spamlab_splitter::{Seen, Signatures};

use crate::Classifier;
use crate::linear::{Packing, StoredWeights};

/// All that a verdict needs.
#[derive(Serialize, Deserialize)]
pub(super) struct Front<'a> {
    #[serde(borrow)]
    pub(super) model: StoredModel<'a>,
    pub(super) headers: HeaderRule,
    pub(super) removed: Vec<String>,
    #[serde(borrow)]
    pub(super) packing: Packing<'a>,
}

/// Every format starts with this.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredModel<'a> {
    pub(super) tokenizer_version: u32,
    pub(super) classifier: Classifier,
    pub(super) positive: Option<usize>,
    pub(super) threshold: f64,
    pub(super) reading: ReadingOptions,
    /// The training mail, or only its outline if the [`Back`] has it.
    pub(super) seen: Arc<Seen>,
    #[serde(borrow)]
    pub(super) weights: Option<StoredWeights<'a>>,
}

/// What a filter can leave unread.
#[derive(Serialize, Deserialize)]
pub(super) struct Back {
    /// The training mail of a model with weights, which needs none of it for a verdict.
    pub(super) seen: Option<Arc<Seen>>,
    pub(super) signatures: Signatures,
}

/// How much of a file is to be read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    Front,
    Whole,
}

/// How the training mail was read, so that new mail can be read the same way.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReadingOptions {
    /// The column that held the text.
    pub text_column: Option<String>,
    /// The column that was named for the label.
    pub label_column: Option<String>,
    /// The encoding that was named.
    pub encoding: Option<String>,
    /// Stored separately, after the main content.
    #[serde(skip)]
    pub headers: HeaderRule,
    /// The texts that are taken out of every message. Also stored separately.
    #[serde(skip)]
    pub removed: Vec<String>,
}

/// Which headers a model reads. Names are in lower case, and `*` at either end stands for anything.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeaderRule {
    /// Those that it does not read, unless they are kept.
    pub dropped: Vec<String>,
    /// Those that it reads in any case.
    pub kept: Vec<String>,
    /// Those that it reads, unless they are dropped.
    pub allowed: Vec<String>,
}
