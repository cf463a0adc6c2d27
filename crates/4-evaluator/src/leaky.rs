//! Scores on mail that the model may have seen. Every deliberate leak goes through here and gives
//! a [`Leaky`], which cannot be passed where a [`crate::HeldOut`] is expected.

use derive_more::Deref;
use rayon::prelude::*;
use spamlab_classifier::{Classifier, Learner, Model, Online, Predictor};
use spamlab_corpus::Label;
use spamlab_splitter::{Dataset, Part, Split, Test, Train};

use crate::error::positive_among;
use crate::{Answer, Answers, Error, Recipe};

/// Verdicts on mail that the model may have seen. Its report says how much of it.
#[derive(Deref)]
pub struct Leaky(pub(crate) Answers);

/// The mistake that this product is about: scoring a model on what it was trained on.
pub fn on_training<P: Predictor>(model: &Model<P>, train: &Train) -> Result<Leaky, Error> {
    unchecked(model, train)
}

/// For when only the score is needed. No copies are searched for, so every message counts as leaked.
pub fn unchecked<P: Predictor>(model: &Model<P>, part: &Part) -> Result<Leaky, Error> {
    Answers::of(model, part, std::iter::repeat(true), part.dataset().families_of(part.rows()))
        .map(Leaky)
}

/// Like [`crate::evaluate`], but copies of training mail are counted instead of refused.
pub fn evaluate<P: Predictor>(model: &Model<P>, test: &Test) -> Result<Leaky, Error> {
    let copies = test.copies_in(model.seen());
    Answers::of(model, test, copies.iter().map(Option::is_some), test.clusters()).map(Leaky)
}

/// Like [`crate::evaluate_splits`], but copies of training mail are counted instead of refused.
pub fn evaluate_splits<'a>(
    recipe: &Recipe<impl Learner>,
    splits: impl IntoIterator<Item = &'a Split>,
) -> Result<Leaky, Error> {
    if recipe.learner.fits_folds_at_once() {
        let fold = |split| Ok(evaluate_splits_then(recipe, [split], |_, _| ())?.0);
        let folds: Vec<_> = Vec::from_iter(splits).into_par_iter().map(fold).collect();
        return Answers::pooled(folds.into_iter()).map(Leaky);
    }
    evaluate_splits_then(recipe, splits, |_, _| ())
}

/// Likewise, and hands each model to `then` before it is dropped.
pub fn evaluate_splits_then<'a, L: Learner>(
    recipe: &Recipe<L>,
    splits: impl IntoIterator<Item = &'a Split>,
    mut then: impl FnMut(&Model<L::Predictor>, &Split),
) -> Result<Leaky, Error> {
    let fold = |split: &Split| {
        let model = recipe.fit(&split.train)?;
        let answers = evaluate(&model, &split.test)?.0;
        then(&model, split);
        Ok(Answers { in_time_order: split.is_in_time_order(), ..answers })
    };
    Answers::pooled(splits.into_iter().map(fold)).map(Leaky)
}

/// Classifies each dated message in date order and then learns it, as a live filter does.
/// Repeats of earlier mail stay in, and are counted.
pub fn online(
    dataset: &Dataset,
    classifier: Classifier,
    positive: Option<&Label>,
    threshold: Option<f64>,
) -> Result<Leaky, Error> {
    let labels = dataset.labels().to_vec();
    let positive = positive_among(&labels, positive)?;
    if threshold.is_some() && positive.is_none() {
        return Err(Error::NoPositive(labels));
    }
    let timeline = dataset.timeline()?;
    let mut filter = Online::new(classifier, &labels, positive, threshold.unwrap_or(0.0));
    let everything = dataset.train_on_all();
    let queries = everything.as_new_mail(everything.seen()).queries();
    let others = queries.other_readings();
    let mut readings_by_row = vec![Vec::new(); everything.len()];
    for (at, &(index, kind)) in others.owners.iter().enumerate() {
        readings_by_row[everything.rows()[index]].push((kind, others.queries.get(at)));
    }
    let mut list = Vec::new();
    dataset.progress().start("classifying, then learning", timeline.rows.len() as u64);
    for (&row, &leaked) in timeline.rows.iter().zip(&timeline.repeats) {
        let example = dataset.example(row);
        let prediction = filter.predict(&example.query, &readings_by_row[row]);
        list.push(Answer { row, actual: example.class, prediction, leaked });
        filter.learn(&example);
        dataset.progress().advance(1);
    }

    Ok(Leaky(Answers {
        dataset: dataset.clone(),
        labels,
        positive,
        list,
        clusters: dataset.families_of(&timeline.rows),
        folds: Vec::new(),
        long_neighbours: Default::default(),
        in_time_order: true,
    }))
}
