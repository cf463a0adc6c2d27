//! The evidence behind a run's wrong verdicts.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use spamlab_classifier::{Classifier, Explanation, Model};
use spamlab_evaluator::{Answer, Answers, Recipe};
use spamlab_report::html::Explains;
use spamlab_splitter::Split;

/// How to get the models that gave the verdicts.
pub(crate) enum Models {
    /// Fitting is repeatable, so a fold's model is fitted again when asked for, and not kept.
    Refitted(Recipe<Classifier>, Vec<Split>),
    Saved(Arc<Model>),
    /// An online filter has learned more since, and a custom learner gives no evidence.
    NotKept,
}

impl Explains for Models {
    fn explain(&self, answers: &Answers, wrong: &[&Answer]) -> HashMap<usize, Explanation> {
        let with = |model: &Model, wrong: &[&Answer]| {
            let some = |wrong: &[&Answer]| {
                let rows = wrong.iter().map(|answer| answer.row);
                let messages =
                    rows.clone().map(|row| answers.dataset().messages()[row].clone()).collect_vec();
                rows.zip(model.explain_mistakes(&messages)).collect_vec()
            };
            wrong.par_chunks(64).flat_map_iter(some).collect()
        };
        match self {
            Models::Saved(model) => with(model, wrong),
            Models::Refitted(recipe, splits) => {
                let by_row: HashMap<_, _> =
                    wrong.iter().map(|&answer| (answer.row, answer)).collect();
                let fold = |split: &Split| {
                    let tested = split
                        .test
                        .rows()
                        .iter()
                        .filter_map(|row| by_row.get(row).copied())
                        .collect_vec();
                    tested.first()?;
                    Some(with(&recipe.fit(&split.train).ok()?, &tested))
                };
                splits.iter().filter_map(fold).flatten().collect()
            }
            Models::NotKept => HashMap::new(),
        }
    }
}
