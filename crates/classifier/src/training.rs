use std::sync::Arc;

use spamlab_corpus::Label;
use spamlab_splitter::{Example, Part, Progress, Seen, Train};

/// All that a [`crate::Learner`] is shown: the training messages, with no way to any other message
/// or to its label.
///
/// ```compile_fail,E0599
/// fn peek(training: &spamlab_classifier::Training) {
///     training.dataset();
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Training<'a> {
    pub(crate) train: &'a Train,
    pub(crate) came_from_learn: bool,
}

impl<'a> Training<'a> {
    pub(crate) fn of(train: &'a Train) -> Training<'a> {
        Training { train, came_from_learn: false }
    }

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
        Part::dataset(self.train).example(self.train.rows()[position])
    }

    /// The same messages as word sets, in a form that a predictor can keep.
    pub fn seen(&self) -> &'a Arc<Seen> {
        self.train.seen()
    }

    /// Where to report long work.
    pub fn progress(&self) -> &'a dyn Progress {
        Part::dataset(self.train).progress()
    }
}
