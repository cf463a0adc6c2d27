//! The training message that is most like each test message, as near copies are judged.

use itertools::izip;
use spamlab_classifier::{Classifier, Measure, Model};
use spamlab_corpus::Corpus;
use spamlab_splitter::{Part, Settings, Split, SplitError};

use crate::Error;

/// For each of the split's test rows, a training row and its similarity. `None` where no word is shared.
pub fn nearest_in_training(split: &Split) -> Result<Vec<Option<(usize, f64)>>, Error> {
    let dataset = split.dataset();
    let nearest =
        if dataset.settings().headers { without_headers(split)? } else { rows_of_nearest(split) };
    // Equal texts without words are copies, though they share none.
    let copies = split.test.copies_in(split.train.seen());
    let pairs = izip!(split.test.rows(), nearest, &*copies).map(|(&test_row, found, copy)| {
        let row = found.or(copy.map(|stored| split.train.rows()[stored]))?;
        Some((row, dataset.similarity(row, test_row)))
    });
    Ok(pairs.collect())
}

fn rows_of_nearest(split: &Split) -> Vec<Option<usize>> {
    let model = Model::fit(&Classifier::nearest(Measure::Jaccard), &split.train);
    model
        .predict(&split.test)
        .iter()
        .map(|verdict| Some(split.train.rows()[verdict.neighbour?]))
        .collect()
}

/// The search would compare headers too, so the split is rebuilt without them.
fn without_headers(split: &Split) -> Result<Vec<Option<usize>>, SplitError> {
    let corpus = |side: &Part| Corpus::new(side.messages().cloned().collect());
    let settings = Settings { headers: false, ..split.dataset().settings() };
    let bare = Split::given(corpus(&split.train)?, corpus(&split.test)?, settings, None)?;
    let mut nearest = vec![None; split.test.len()];
    for (&row, found) in bare.test.rows().iter().zip(rows_of_nearest(&bare)) {
        nearest[row - split.train.len()] = found.map(|found| split.train.rows()[found]);
    }
    Ok(nearest)
}
