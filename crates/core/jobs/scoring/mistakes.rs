//! The evidence behind a run's wrong verdicts.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use spamlab_classifier::{Classifier, Explanation, Model};
use spamlab_corpus::Message;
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
    fn explain(&self, answers: &Answers, rows: &[usize]) -> HashMap<usize, Explanation> {
        let with = |model: &Model, rows: &[usize]| -> Vec<(usize, Explanation)> {
            let some = |rows: &[usize]| {
                let messages: Vec<Message> =
                    rows.iter().map(|&row| answers.dataset().messages()[row].clone()).collect();
                rows.iter().copied().zip(model.explain_mistakes(&messages)).collect_vec()
            };
            rows.par_chunks(64).flat_map_iter(some).collect()
        };
        match self {
            Models::Saved(model) => with(model, rows).into_iter().collect(),
            Models::Refitted(recipe, splits) => {
                let mut is_wanted = vec![false; answers.dataset().messages().len()];
                rows.iter().for_each(|&row| is_wanted[row] = true);
                let fold = |split: &Split| {
                    let own = split
                        .test
                        .rows()
                        .iter()
                        .copied()
                        .filter(|&row| is_wanted[row])
                        .collect_vec();
                    own.first()?;
                    Some(with(&recipe.fit(&split.train).ok()?, &own))
                };
                splits.iter().filter_map(fold).flatten().collect()
            }
            Models::NotKept => HashMap::new(),
        }
    }
}

/// Those whose score is furthest from their fold's threshold come first.
pub(crate) fn surest_first(answers: &Answers) -> Vec<&Answer> {
    let sureness = |answer: &Answer| (answer.prediction.score - answer.prediction.threshold).abs();
    let mut wrong = answers.list().iter().filter(|answer| !answer.is_right()).collect_vec();
    wrong.sort_by(|a, b| sureness(b).total_cmp(&sureness(a)));
    wrong
}
