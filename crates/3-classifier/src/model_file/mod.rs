//! The model file. Its numbers are little-endian, and each checksum is of all the bytes before it.
//!
//! | Part | Holds |
//! |---|---|
//! | Header | A signature, the format version, and the length of the file up to the back |
//! | [`Front`] | All that a verdict needs, and a checksum |
//! | [`Back`] | The rest, and a checksum |

mod layout;
mod old_formats;

use std::sync::Arc;

use bytes::Bytes;
use layout::{Back, Extent, Front, StoredModel};
pub use layout::{HeaderRule, ReadingOptions};
use spamlab_common::{Advice, Advise, Setting, Step, Task, TextRules, advice};
use spamlab_splitter::Signatures;
use xxhash_rust::xxh3::xxh3_64;

use crate::linear::Linear;
use crate::{BuiltIn, Model};

/// The format that this release writes.
const FORMAT_VERSION: u32 = 4;
const SIGNATURE: &[u8] = b"spamlab model\n";
const VERSION_END: usize = SIGNATURE.len() + size_of::<u32>();
const CHECKSUM_BYTES: usize = size_of::<u64>();
const CUT_SHORT: ModelError = ModelError::Damaged("it ends too early");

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

impl Model {
    /// How much of a file [`Model::bytes_to_classify`] needs.
    pub const HEADER_BYTES: usize = VERSION_END + size_of::<u64>();

    /// How much of the file that starts with `header` a verdict needs. `None` means all of it.
    pub fn bytes_to_classify(header: &[u8]) -> Option<usize> {
        let length = u64::from_le_bytes(*header.get(VERSION_END..)?.first_chunk()?);
        usize::try_from(length).ok().filter(|_| matches!(version_of(header), Ok(FORMAT_VERSION)))
    }

    /// The content of a model file.
    pub fn to_bytes(&self, reading: &ReadingOptions) -> Vec<u8> {
        let (weights, packing) = self.predictor.weights().unzip();
        let back = Back {
            seen: weights.is_some().then(|| self.seen.clone()),
            signatures: self.seen.signatures(),
        };
        let front = Front {
            model: StoredModel {
                tokenizer_version: self.seen.text_rules() as u32,
                classifier: self.classifier(),
                positive: self.positive(),
                threshold: self.threshold(),
                reading: reading.clone(),
                seen: if weights.is_some() {
                    self.seen.outline().into()
                } else {
                    self.seen.clone()
                },
                weights,
            },
            headers: reading.headers.clone(),
            removed: reading.removed.clone(),
            packing: packing.unwrap_or_default(),
        };
        let header = [SIGNATURE, &FORMAT_VERSION.to_le_bytes(), &[0; 8]].concat();
        let mut bytes = postcard::to_extend(&front, header).expect("every length is known");
        let front_length = (bytes.len() + CHECKSUM_BYTES) as u64;
        bytes[VERSION_END..Model::HEADER_BYTES].copy_from_slice(&front_length.to_le_bytes());
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        let mut bytes = postcard::to_extend(&back, bytes).expect("every length is known");
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what [`Model::to_bytes`] of this or any earlier release wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<(Model, ReadingOptions), ModelError> {
        Model::read(&Bytes::copy_from_slice(bytes), Extent::Whole)
    }

    /// A quicker load, for verdicts alone, from as many bytes as [`Model::bytes_to_classify`] says.
    /// The model may lack its training mail, so do not save it.
    pub fn from_bytes_to_classify(
        bytes: impl AsRef<[u8]> + Send + 'static,
    ) -> Result<(Model, ReadingOptions), ModelError> {
        Model::read(&Bytes::from_owner(bytes), Extent::Front)
    }

    fn read(file: &Bytes, extent: Extent) -> Result<(Model, ReadingOptions), ModelError> {
        // The version is read before the checksum, which a newer format may compute in another way.
        let (Front { model, headers, removed, packing }, back) = match version_of(file)? {
            FORMAT_VERSION => read_parts(checked_content(file, Model::HEADER_BYTES)?, extent)?,
            old => old_formats::read(old, checked_content(file, VERSION_END)?, extent)
                .map_err(invalid)?,
        };
        let StoredModel {
            tokenizer_version,
            classifier,
            positive,
            threshold,
            reading,
            mut seen,
            weights,
        } = model;
        let mut signatures = Signatures::default();
        if let Some(back) = back {
            signatures = back.signatures;
            if weights.is_some() {
                seen = back.seen.ok_or(ModelError::Damaged("its training mail is missing"))?;
            }
        }
        let rules = TextRules::of_version(tokenizer_version).ok_or(unknown(
            "tokenizer",
            tokenizer_version,
            TextRules::default() as u32,
        ))?;
        Arc::get_mut(&mut seen).expect("it was just read").complete(rules, signatures);
        if positive.is_some_and(|class| class >= seen.labels().len()) || !threshold.is_finite() {
            return Err(ModelError::Damaged("its threshold is invalid"));
        }
        let linear = || Linear::from_stored(weights?, packing, &seen, file);
        let predictor = BuiltIn::new(classifier, &seen, linear)
            .ok_or(ModelError::Damaged("its weights are invalid"))?;
        let model = Model::assemble(&classifier, predictor, seen, positive, threshold);
        Ok((model, ReadingOptions { headers, removed, ..reading }))
    }
}

/// Today's format.
fn read_parts(content: &[u8], extent: Extent) -> Result<(Front<'_>, Option<Back>), ModelError> {
    let (front, rest) = postcard::take_from_bytes(content).map_err(invalid)?;
    if extent == Extent::Front {
        return Ok((front, None));
    }
    let back = rest.get(CHECKSUM_BYTES..).ok_or(CUT_SHORT)?;
    Ok((front, Some(postcard::from_bytes(back).map_err(invalid)?)))
}

/// The format that a file says it has, if this release knows it.
fn version_of(bytes: &[u8]) -> Result<u32, ModelError> {
    let Some(rest) = bytes.strip_prefix(SIGNATURE) else {
        return Err(if SIGNATURE.starts_with(bytes) { CUT_SHORT } else { ModelError::NotAModel });
    };
    match u32::from_le_bytes(*rest.first_chunk().ok_or(CUT_SHORT)?) {
        known @ 1..=FORMAT_VERSION => Ok(known),
        other => Err(unknown("format", other, FORMAT_VERSION)),
    }
}

/// What follows the header of a file or of its front, once the checksum at the end is found right.
fn checked_content(bytes: &[u8], header_bytes: usize) -> Result<&[u8], ModelError> {
    let (checked, checksum) = bytes.split_last_chunk().ok_or(CUT_SHORT)?;
    let content = checked.get(header_bytes..).ok_or(CUT_SHORT)?;
    if xxh3_64(checked) != u64::from_le_bytes(*checksum) {
        return Err(ModelError::Damaged("its checksum does not match"));
    }
    Ok(content)
}

fn invalid(_: postcard::Error) -> ModelError {
    ModelError::Damaged("its content is invalid")
}

fn unknown(what: &'static str, found: u32, known: u32) -> ModelError {
    if found > known {
        ModelError::Newer { what, found, known }
    } else {
        ModelError::Damaged("its version is 0")
    }
}
