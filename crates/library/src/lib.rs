//! Trains a spam classifier, scores it honestly, and finds the leaks in a corpus. The `spamlab`
//! command is a thin layer over these functions, and gives the same numbers.
//!
//! ```
//! let options = spamlab::Options::default();
//! let mail = spamlab::read(["builtin"], &options)?;
//! let report = spamlab::evaluate(&mail, &options)?.report;
//! assert!(report.accuracy > report.baseline_accuracy);
//! # Ok::<(), spamlab::Error>(())
//! ```
//!
//! Start at [`read`], [`split`], [`train`], [`evaluate`] and [`audit`]. Nothing here prints or
//! exits. The crates that do the work are here too, as modules.

#[cfg(feature = "cli")]
extern crate self as spamlab;

#[cfg(feature = "cli")]
#[doc(hidden)]
#[path = "../../cli/src/mod.rs"]
pub mod cli;

mod audit;
mod builtin;
mod challenges;
mod compare;
mod error;
mod evaluate;
mod evaluation;
mod folder_names;
mod gold;
mod headers;
mod inspect;
mod join;
mod json;
mod mail;
mod messages;
mod mistakes;
mod model;
mod notes;
mod options;
mod output;
mod score;
mod setup;
mod split;
mod strays;
mod teaching;
mod verdicts;

pub use audit::{audit, write_pairs, write_rows};
pub use builtin::builtin;
pub use challenges::{ChallengeFolder, grade};
pub use compare::{Comparison, compare};
pub use error::{Error, ErrorKind, Result};
pub use evaluate::{evaluate, evaluate_learner};
pub use evaluation::Evaluation;
pub use gold::GoldStandard;
pub use json::{to_json, to_json_line};
pub use mail::{Mail, read, read_split};
pub use messages::{Messages, inspect, read_unlabelled};
pub use model::{Model, train, without_verdicts};
pub use notes::Notes;
pub use options::{Copies, Options};
pub use output::file::OutputFile;
pub use output::stage::Access;
pub use score::{
    Predictions, compare_predictions, read_predictions, read_predictions_on, score, score_matrix,
};
pub use spamlab_advice::{self as advice, Advice, Advise, Syntax, Task};
pub use spamlab_challenge as challenge;
pub use spamlab_classifier::{self as classifier, Classifier};
pub use spamlab_corpus::{self as corpus, Label, Message};
pub use spamlab_evaluator as evaluator;
pub use spamlab_ingest::{self as ingest, Source, TableFormat};
pub use spamlab_leakage::{self as leakage, Audit};
pub use spamlab_report as report;
pub use spamlab_splitter::{self as splitter, By};
pub use spamlab_tokenizer as tokenizer;
pub use split::{Split, SplitFolder, split};
pub use teaching::{demo, leaks, leaks_of_learner, lesson};
pub use verdicts::{Verdict, write_verdicts};

// The manual's examples run as tests. A package has no manual, and runs no tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
