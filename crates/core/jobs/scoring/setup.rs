//! The record of what was scored and how.

use spamlab_corpus::Fingerprint;
use spamlab_evaluator::Setup;
use spamlab_splitter::{Dataset, Reason, Split};

use crate::Options;

pub(crate) fn of_dataset(dataset: &Dataset, options: &Options) -> Setup {
    Setup {
        seed: options.seed,
        similarity: Some(dataset.settings().similarity.into()),
        fingerprint: Some(dataset.corpus().fingerprint()),
        ..Setup::default()
    }
}

/// For splits that spamlab made.
pub(crate) fn of_splits(dataset: &Dataset, splits: &[Split], options: &Options) -> Setup {
    let of_sides = || match splits {
        [only] => only.fingerprint(),
        folds => Fingerprint::of_sides(folds.iter().map(|fold| fold.test.fingerprint())),
    };
    let (mut setup, fingerprint) = rayon::join(|| of_dataset(dataset, options), of_sides);
    setup.split_fingerprint = Some(fingerprint);
    setup.by = Some(options.by.clone());
    setup.lacking = dataset.lacking(&options.by);
    let excluded = splits.iter().flat_map(|split| &split.excluded);
    setup.dropped_copies =
        excluded.filter(|excluded| excluded.reason == Reason::CopyOfEarlierMail).count();
    setup
}
