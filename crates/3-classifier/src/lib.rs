//! The classifiers. The one that the lesson teaches is in `neighbours/scan.rs`, on one screen.
//!
//! For the idea in a few plain lines, read step 3 of
//! [`examples/from_scratch.rs`](../../../examples/from_scratch.rs).
//!
//! ```
//! use spamlab_classifier::{Classifier, Model};
//! use spamlab_corpus::{Corpus, Message};
//! use spamlab_splitter::{Dataset, Settings};
//!
//! let corpus = Corpus::new(vec![
//!     Message::new("a", "lunch at noon").labelled("ham"),
//!     Message::new("b", "claim your prize").labelled("spam"),
//! ])?;
//! let train = Dataset::new(corpus, Settings::default()).train_on_all();
//! let model = Model::fit(&Classifier::default(), &train);
//!
//! let prediction = model.classify(&[Message::new("new", "Your prize awaits")], None)[0];
//! assert_eq!(model.labels()[prediction.class].as_str(), "spam");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Fitting on a test part does not compile. This does:
//!
//! ```
//! # use {spamlab_classifier::*, spamlab_splitter::*};
//! fn fit(split: &Split) {
//!     Model::fit(&Classifier::default(), &split.train);
//! }
//! ```
//!
//! and these do not:
//!
//! ```compile_fail,E0308
//! # use {spamlab_classifier::*, spamlab_splitter::*};
//! fn fit(split: &Split) {
//!     Model::fit(&Classifier::default(), &split.test);
//! }
//! ```
//!
//! ```compile_fail,E0308
//! # use {spamlab_classifier::*, spamlab_splitter::*};
//! fn fit(split: Split) {
//!     Model::fit(&Classifier::default(), &Train::from(split.test));
//! }
//! ```

mod bayes;
mod built_in;
mod decision;
mod explanation;
mod learner;
mod linear;
mod majority;
mod model;
mod model_file;
mod neighbours;
mod online;
mod readings;
mod repeated;
mod training;

pub use built_in::{BuiltIn, Classifier};
pub use decision::Prediction;
pub use explanation::{Clue, Explanation, Nearest, Tie, TieBreak};
pub use learner::{Assessment, Learner, Predictor};
pub use model::Model;
pub use model_file::{HeaderRule, ModelError, ReadingOptions};
pub use neighbours::Measure;
pub use online::Online;
pub use repeated::Repeated;
pub use training::Training;
