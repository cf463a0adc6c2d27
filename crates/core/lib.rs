//! Trains a spam classifier, scores it honestly, and finds the leaks in a corpus. The `spamlab`
//! command is a thin layer over [`Job`], and gives the same numbers.
//!
//! ```
//! let options = spamlab::Options::default();
//! let mail = spamlab::read(["builtin"], &options)?;
//! let report = spamlab::evaluate(&mail, &options)?.report;
//! assert!(report.accuracy > report.baseline_accuracy);
//! # Ok::<(), spamlab::Error>(())
//! ```
//!
//! To take one step at a time, start at [`read`], [`split`], [`train`], [`evaluate`] and [`audit`]. They take a [`Source`] and
//! return values, and what is to be a file is returned as [`Content`]. Nothing here prints or exits.

#[cfg(feature = "cli")]
#[doc(hidden)]
#[expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "it is a host")]
pub mod command;
mod content;
#[cfg(not(target_family = "wasm"))]
#[expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "it is the one way there")]
mod disk;
mod door;
mod error;
mod jobs;
mod json;

pub use content::{Access, Content, NamedContent};
pub use door::job::{Host, Job};
pub use door::library::*;
pub use door::options::{Copies, Options};
pub use door::outcome::{Outcome, Product};
pub use door::work::{MailSources, Work};
pub use error::{Error, ErrorKind, Result};
pub use jobs::audit::{audit, pairs, rows};
pub use jobs::challenge::{
    ChallengeFile, Ledger, challenge_files, grade_sources, name_as_sent, new_challenge,
};
pub use jobs::model::filter::without_verdicts;
pub use jobs::model::{Extras, Model};
pub use jobs::predictions::{Predictions, read_predictions, read_predictions_on};
pub use jobs::reading::builtin::builtin;
pub use jobs::reading::mail::{Mail, Purpose};
pub use jobs::reading::messages::{Messages, inspect, read_unlabelled};
pub use jobs::reading::notes::Notes;
pub use jobs::scoring::compare::Comparison;
pub use jobs::scoring::evaluation::Evaluation;
pub use jobs::scoring::verdicts::{Verdict, verdict_table};
pub use jobs::split::Split;
pub use jobs::teaching::{demo, leaks, leaks_of_learner, lesson, lesson_page};
pub use json::{to_json, to_json_line};
pub use spamlab_challenge as challenge;
pub use spamlab_classifier::{self as classifier, Classifier};
pub use spamlab_common::{self as advice, Advice, Advise, Syntax, Task};
pub use spamlab_common::{Position, Progress};
pub use spamlab_corpus::{self as corpus, Label, Message};
pub use spamlab_evaluator::{self as evaluator, Standing};
pub use spamlab_ingest::{self as ingest, Source, TableFormat};
pub use spamlab_leakage::{self as leakage, Audit};
pub use spamlab_report as report;
pub use spamlab_splitter::{self as splitter, By};
pub use spamlab_tokenizer as tokenizer;
#[cfg(not(target_family = "wasm"))]
pub use {
    disk::files::parse_source,
    disk::output_file::OutputFile,
    jobs::saving::challenge::{ChallengeFolder, grade},
    jobs::saving::gold::GoldStandard,
    jobs::saving::split::SplitFolder,
    jobs::saving::{write_pairs, write_rows},
};

// The manual's examples run as tests. A package has no manual, and runs no tests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct Manual;
