//! Notices when the files that were read are the sides of a split, as published corpora often are.

use std::collections::HashSet;

use crate::batch::Batch;
use crate::label_names::runs_of_letters;
use crate::paths::is_in;

const TRAINING: &str = "train training trainset val valid validation dev";
const TEST: &str = "test testing testset";

/// The ids of the messages on each side. Validation mail counts as training mail, since a model is
/// chosen by it.
#[derive(Clone, Debug, Default)]
pub struct Sides {
    /// Those under a name such as `train` or `validation`.
    pub training: HashSet<String>,
    /// Those under a name such as `test`.
    pub test: HashSet<String>,
}

impl Sides {
    /// The last name in a path that says a side counts. `None` unless both sides have messages, and
    /// at least half of all: a mailbox may have a folder "Training" too.
    pub(crate) fn of(batch: &Batch) -> Option<Sides> {
        let mut sides = Sides::default();
        for origin in &batch.origins {
            let path = origin.path.to_lowercase();
            let is_side = |word: &&str| is_in(TRAINING, word) || is_in(TEST, word);
            let Some(word) = runs_of_letters(&path).filter(is_side).last() else { continue };
            let side = if is_in(TEST, word) { &mut sides.test } else { &mut sides.training };
            side.extend(batch.messages[origin.messages.clone()].iter().map(|one| one.id.clone()));
        }
        let (training, test) = (sides.training.len(), sides.test.len());
        (training > 0 && test > 0 && 2 * (training + test) >= batch.messages.len()).then_some(sides)
    }
}
