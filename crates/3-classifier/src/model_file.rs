//! The model file: a signature, a format version, the content, and a checksum of all before it.
//! The content starts with its *front*, which is all that a verdict needs, and has a checksum too.

use std::sync::Arc;

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use spamlab_common::{
    Advice, Advise, Setting, Step, Task, advice, {ModelFormat, TextRules},
};
use spamlab_splitter::{Seen, Signatures};
use xxhash_rust::xxh3::xxh3_64;

use crate::linear::{Extras, Linear, StoredWeights};
use crate::{BuiltIn, Classifier, Model};

const SIGNATURE: &[u8] = b"spamlab model\n";
const VERSION_END: usize = SIGNATURE.len() + size_of::<u32>();
const CHECKSUM_BYTES: usize = size_of::<u64>();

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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HeaderRule {
    /// Those that it reads, unless they are dropped.
    pub allowed: Vec<String>,
    /// Those that it does not read, unless they are kept.
    pub dropped: Vec<String>,
    /// Those that it reads in any case.
    pub kept: Vec<String>,
}

/// Why some bytes cannot be used as a model.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.advice())]
pub enum ModelError {
    /// They are some other kind of file.
    NotAModel,
    /// A later release wrote them.
    Newer {
        /// Whose version is newer: the format's or the tokenizer's.
        what: &'static str,
        /// The version in the file.
        found: u32,
        /// The newest that this release knows.
        known: u32,
    },
    /// They were truncated or changed. The text says how that was detected.
    Damaged(&'static str),
}

impl Advise for ModelError {
    fn advice(&self) -> Advice {
        match self {
            ModelError::NotAModel => advice![
                "this is not a spamlab model. Make one with: ",
                Step::new(Task::Train).on(["CORPUS"]).with([Setting::Output.to("MODEL")]),
            ],
            ModelError::Newer { what, found, known } => advice![format!(
                "this model has {what} version {found}, which is newer than this spamlab's \
                 {known}. Upgrade spamlab, or train the model again"
            )],
            ModelError::Damaged(sign) => advice![format!(
                "this model is cut short or altered ({sign}). Copy it again, or train it again"
            )],
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Content<'a> {
    tokenizer_version: u32,
    classifier: Classifier,
    positive: Option<usize>,
    threshold: f64,
    reading: ReadingOptions,
    seen: Arc<Seen>,
    #[serde(borrow)]
    weights: Option<StoredWeights<'a>>,
}

impl Model {
    /// How much of a file [`Model::bytes_to_classify`] needs.
    pub const HEADER_BYTES: usize = VERSION_END + size_of::<u64>();

    /// How much of the file that starts with `header` a verdict needs. `None` means all of it.
    pub fn bytes_to_classify(header: &[u8]) -> Option<usize> {
        let (format, rest) = format_of(header).ok()?;
        let length = u64::from_le_bytes(*rest.first_chunk()?);
        usize::try_from(length).ok().filter(|_| format.checks_front_alone())
    }

    /// The content of a model file.
    pub fn to_bytes(&self, reading: &ReadingOptions) -> Vec<u8> {
        let weights = self.predictor.weights();
        // With weights, the training mail is stored last, so that `--filter` can skip it.
        let whole_seen = weights.is_some().then_some(&self.seen);
        let content = Content {
            tokenizer_version: self.seen.text_rules() as u32,
            classifier: self.classifier(),
            positive: self.positive(),
            threshold: self.threshold(),
            reading: reading.clone(),
            seen: whole_seen.map_or_else(|| self.seen.clone(), |seen| Arc::new(seen.outline())),
            weights,
        };
        let HeaderRule { allowed, dropped, kept } = &reading.headers;
        let headers = (dropped, kept, allowed);
        let plane_gaps = content.weights.as_ref().map_or(&[][..], |weights| &weights.plane_gaps);
        let extras = content.weights.as_ref().map(|weights| &weights.extras);
        let header = [SIGNATURE, &(ModelFormat::default() as u32).to_le_bytes(), &[0; 8]].concat();
        let front = (&content, headers, &reading.removed, plane_gaps, extras);
        let mut bytes = postcard::to_extend(&front, header).expect("every length is known");
        let front_length = (bytes.len() + CHECKSUM_BYTES) as u64;
        bytes[VERSION_END..Model::HEADER_BYTES].copy_from_slice(&front_length.to_le_bytes());
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        let rest = (whole_seen, self.seen.signatures());
        let mut bytes = postcard::to_extend(&rest, bytes).expect("every length is known");
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what [`Model::to_bytes`] of this or any earlier release wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<(Model, ReadingOptions), ModelError> {
        Model::read(&Bytes::copy_from_slice(bytes), true)
    }

    /// A quicker load, for verdicts alone, from as many bytes as [`Model::bytes_to_classify`] says.
    /// The model may lack its training mail, so do not save it.
    pub fn from_bytes_to_classify(
        bytes: impl AsRef<[u8]> + Send + 'static,
    ) -> Result<(Model, ReadingOptions), ModelError> {
        Model::read(&Bytes::from_owner(bytes), false)
    }

    fn read(file: &Bytes, needs_mail: bool) -> Result<(Model, ReadingOptions), ModelError> {
        let (format, bytes) = checked_content(file)?;
        let invalid = |_| ModelError::Damaged("its content is invalid");
        let (mut content, mut rest): (Content, _) =
            postcard::take_from_bytes(bytes).map_err(invalid)?;
        let headers = &mut content.reading.headers;
        if format.lists_chosen_headers() {
            ((headers.dropped, headers.kept), rest) =
                postcard::take_from_bytes(rest).map_err(invalid)?;
        }
        if format.lists_allowed_headers() {
            (headers.allowed, rest) = postcard::take_from_bytes(rest).map_err(invalid)?;
        } else {
            headers.allowed = vec!["*".into()];
        }
        if format.lists_removed_texts() {
            (content.reading.removed, rest) = postcard::take_from_bytes(rest).map_err(invalid)?;
        }
        let mut signatures = Signatures::default();
        if format.stores_mail_last() {
            let plane_gaps;
            (plane_gaps, rest) = postcard::take_from_bytes(rest).map_err(invalid)?;
            if let Some(weights) = &mut content.weights {
                weights.plane_gaps = plane_gaps;
            }
        }
        if format.describes_weights() {
            let extras: Option<Extras>;
            (extras, rest) = postcard::take_from_bytes(rest).map_err(invalid)?;
            if let Some((weights, extras)) = content.weights.as_mut().zip(extras) {
                weights.extras = extras;
            }
        }
        if format.checks_front_alone() && needs_mail {
            rest = rest.get(CHECKSUM_BYTES..).ok_or_else(cut_short)?;
        }
        if format.stores_mail_last() && needs_mail {
            let whole: Option<Arc<Seen>>;
            (whole, rest) = postcard::take_from_bytes(rest).map_err(invalid)?;
            if content.weights.is_some() {
                content.seen = whole.ok_or(ModelError::Damaged("its training mail is missing"))?;
            }
        }
        if format.stores_signatures() && needs_mail {
            signatures = postcard::from_bytes(rest).map_err(invalid)?;
        }
        let (version, newest) = (content.tokenizer_version, TextRules::default() as u32);
        let rules = TextRules::of_version(version).ok_or(unknown("tokenizer", version, newest))?;
        let Content { classifier, positive, threshold, reading, mut seen, weights, .. } = content;
        Arc::get_mut(&mut seen).expect("it was just read").complete(rules, signatures);
        if positive.is_some_and(|class| class >= seen.labels().len()) || !threshold.is_finite() {
            return Err(ModelError::Damaged("its threshold is invalid"));
        }
        let predictor =
            BuiltIn::new(classifier, &seen, || Linear::from_stored(&weights?, &seen, file))
                .ok_or(ModelError::Damaged("its weights are invalid"))?;
        Ok((Model::assemble(&classifier, predictor, seen, positive, threshold), reading))
    }
}

fn cut_short() -> ModelError {
    ModelError::Damaged("it ends too early")
}

/// The format that a file says it has, and what follows its version.
fn format_of(bytes: &[u8]) -> Result<(ModelFormat, &[u8]), ModelError> {
    let Some(rest) = bytes.strip_prefix(SIGNATURE) else {
        return Err(if SIGNATURE.starts_with(bytes) { cut_short() } else { ModelError::NotAModel });
    };
    let (version, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let (version, newest) = (u32::from_le_bytes(*version), ModelFormat::default() as u32);
    let format = ModelFormat::of_version(version).ok_or(unknown("format", version, newest))?;
    Ok((format, rest))
}

/// The format and the content of a file or its front, once the checksum at the end is found right.
fn checked_content(bytes: &[u8]) -> Result<(ModelFormat, &[u8]), ModelError> {
    // Before the checksum, which a newer format may compute in another way.
    let (format, mut rest) = format_of(bytes)?;
    if format.checks_front_alone() {
        rest = rest.get(size_of::<u64>()..).ok_or_else(cut_short)?;
    }
    let (content, checksum) = rest.split_last_chunk().ok_or_else(cut_short)?;
    if xxh3_64(&bytes[..bytes.len() - checksum.len()]) != u64::from_le_bytes(*checksum) {
        return Err(ModelError::Damaged("its checksum does not match"));
    }
    Ok((format, content))
}

fn unknown(what: &'static str, found: u32, known: u32) -> ModelError {
    if found > known {
        ModelError::Newer { what, found, known }
    } else {
        ModelError::Damaged("its version is 0")
    }
}
