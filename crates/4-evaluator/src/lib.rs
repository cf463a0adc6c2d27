//! Scores any [`spamlab_classifier::Learner`] on held-out mail, with honest intervals.
//! `examples/new_classifier.rs` adds a classifier and evaluates it.
//!
//! For the idea in a few plain lines, read step 4 of
//! [`examples/from_scratch.rs`](../../../examples/from_scratch.rs).
//!
//! ```
//! use spamlab_corpus::Label;
//! use spamlab_evaluator::{MeasureSettings, Outcomes};
//!
//! let labels = vec![Label::new("ham"), Label::new("spam")];
//! let outcomes = Outcomes::from_matrix(labels, &[vec![96, 1], vec![0, 3]], None)?;
//! let report = outcomes.report(&MeasureSettings::default());
//! assert_eq!((report.accuracy, report.precision, report.recall), (0.99, Some(0.75), Some(1.0)));
//! # Ok::<(), spamlab_evaluator::Error>(())
//! ```
//!
//! A training score cannot pass for a held-out one. This compiles:
//!
//! ```
//! # use {spamlab_classifier::*, spamlab_evaluator::*, spamlab_splitter::*};
//! fn honest(model: &Model, split: &Split) -> (Result<HeldOut, Error>, leaky::Leaky) {
//!     (evaluate(model, &split.test), leaky::on_training(model, &split.train).unwrap())
//! }
//! ```
//!
//! and these do not:
//!
//! ```compile_fail,E0308
//! # use {spamlab_classifier::*, spamlab_evaluator::*, spamlab_splitter::*};
//! fn flattering(model: &Model, split: &Split) -> Result<HeldOut, Error> {
//!     evaluate(model, &split.train)
//! }
//! ```
//!
//! ```compile_fail,E0308
//! # use {spamlab_classifier::*, spamlab_evaluator::*, spamlab_splitter::*};
//! fn flattering(model: &Model, split: &Split) -> HeldOut {
//!     leaky::on_training(model, &split.train).unwrap()
//! }
//! ```

mod answers;
mod caveats;
mod code;
mod comparison;
mod error;
mod external;
mod held_out;
mod intervals;
pub mod leaky;
mod learning_curve;
mod marking;
mod nearest;
mod outcomes;
mod recipe;
mod report;
mod review;
mod sample;
mod setup;
mod standing;
mod stats;
mod summary;
mod warning;

pub use answers::{Answer, Answers, LongNeighbour};
pub use code::Code;
pub use comparison::{Contender, Difference, Ranked, Ranking};
pub use error::{Error, Leak, quoted_labels};
pub use external::{Claim, Claims};
pub use held_out::{HeldOut, evaluate, evaluate_splits, evaluate_splits_then};
pub use learning_curve::learning_curve;
pub use nearest::nearest_in_training;
pub use outcomes::Outcomes;
pub use recipe::{Cut, Recipe};
pub use report::{
    Accuracy, Averages, Band, Confusion, CurveStep, Fold, LabelFigures, MeasureSettings, Report,
    Review, Risk, SeenAndUnseen, Tally,
};
pub use setup::Setup;
pub use standing::Standing;
pub use stats::curve::CurvePoint;
pub use stats::wilson::wilson;
pub use stats::{Interval, share_where};
pub use warning::Warning;
