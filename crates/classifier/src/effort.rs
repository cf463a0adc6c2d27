use spamlab_splitter::Dataset;

use crate::Classifier;

const OF_NEIGHBOURS: (f64, f64) = (0.1, 0.00007);

/// Roughly how long each kind of work takes, so that one progress bar can cover several. The unit
/// is the time to split one message into words, and the figures were fitted to Enron-Spam.
#[derive(Clone, Copy)]
pub struct Effort {
    messages: f64,
    /// For each training message.
    learning: f64,
    /// For each pair of a test and a training message.
    comparing: f64,
}

impl Effort {
    /// Somebody else's classifier, which is `None`, is taken to be as slow as our slowest.
    pub fn of(classifier: Option<Classifier>, dataset: &Dataset) -> Effort {
        let (learning, comparing) = match classifier {
            Some(Classifier::Neighbours { .. }) => OF_NEIGHBOURS,
            Some(Classifier::Majority) => (0.01, 0.0),
            Some(Classifier::Bayes) => (0.2, 0.0),
            Some(Classifier::Linear) | None => (12.0, 0.0),
        };
        Effort { messages: dataset.messages().len() as f64, learning, comparing }
    }

    /// The same mail, with a nearest neighbour for the classifier.
    #[must_use]
    pub fn of_neighbours(self) -> Effort {
        let (learning, comparing) = OF_NEIGHBOURS;
        Effort { learning, comparing, ..self }
    }

    /// Finding the groups of near copies.
    pub fn groups(self) -> f64 {
        0.4 * self.messages
    }

    /// Searching one split for copies.
    pub fn check(self) -> f64 {
        0.2 * self.messages
    }

    /// Training on four fifths of the mail, and classifying the rest.
    pub fn split(self) -> f64 {
        self.messages * (0.8 * self.learning + 0.16 * self.messages * self.comparing)
    }

    /// The same on a sample of at most so many `messages`, with its search for copies.
    pub fn split_of(self, messages: usize) -> f64 {
        let sample = Effort { messages: self.messages.min(messages as f64), ..self };
        sample.check() + sample.split()
    }

    /// The same, where the sample must first be split into words.
    pub fn split_from_text(self, messages: usize) -> f64 {
        self.messages.min(messages as f64) + self.split_of(messages)
    }

    /// The search of every message against all, which a [`crate::Repeated`] makes once.
    pub fn shared_search(self) -> f64 {
        1.5 * self.messages * self.messages * self.comparing
    }

    /// Five folds, once that search is made.
    pub fn shared_folds(self) -> f64 {
        self.messages * (0.1 + if self.comparing > 0.0 { 0.3 } else { 4.0 * self.learning })
    }
}
