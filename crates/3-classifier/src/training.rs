use std::sync::Arc;

use spamlab_common::Progress;
use spamlab_corpus::Label;
use spamlab_splitter::{Example, Seen, Train};

/// All that a [`crate::Learner`] is shown: the training messages, with no way to any other message
/// or to its label. This compiles:
///
/// ```
/// fn learn(training: &spamlab_classifier::Training) {
///     training.examples();
/// }
/// ```
///
/// and this does not:
///
/// ```compile_fail,E0599
/// fn learn(training: &spamlab_classifier::Training) {
///     training.dataset();
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Training<'a> {
    pub(crate) train: &'a Train,
    /// The class whose senders disguise their mail.
    pub(crate) spam: Option<usize>,
}

impl<'a> Training<'a> {
    /// How many messages there are.
    pub fn len(&self) -> usize {
        self.train.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.train.is_empty()
    }

    /// The labels that an [`Example::class`] is a position in.
    pub fn labels(&self) -> &'a [Label] {
        self.seen().labels()
    }

    /// How many messages have each of the labels.
    pub fn label_counts(&self) -> Vec<usize> {
        self.train.label_counts()
    }

    /// The messages, in an order that depends on content alone.
    pub fn examples(&self) -> impl ExactSizeIterator<Item = Example<'a>> + use<'a> {
        self.train.examples()
    }

    /// The message at `position` in that order.
    pub fn example(&self, position: usize) -> Example<'a> {
        self.train.dataset().example(self.train.rows()[position])
    }

    /// The same messages as word sets, in a form that a predictor can keep.
    pub fn seen(&self) -> &'a Arc<Seen> {
        self.train.seen()
    }

    /// Where to report long work.
    pub fn progress(&self) -> &'a dyn Progress {
        self.train.dataset().progress()
    }
}
