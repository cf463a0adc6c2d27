//! A team's filter. Unlike any other model it can learn from every column, as the usual pipeline
//! does, so that the planted leaks fool it. Its test is checked for nothing.

use itertools::Itertools;
use serde::Serialize;
use spamlab_classifier::{Classifier, Model};
use spamlab_corpus::{Label, Message};
use spamlab_evaluator::share_where;
use spamlab_splitter::{By, Dataset, Settings};
use ts_rs::TS;

use crate::disguise::tag_and_rest;
use crate::suspects::{COPIES, TAG};
use crate::{Columns, Error};

const FOLDS: usize = 5;
/// Folds are tried until this many rows are tested, so that a large table stays quick.
const ENOUGH_TESTED: usize = 1000;

/// The `linear` classifier, on the learners' training table as a team chose to use it.
pub struct Attempt {
    rows: Vec<Message>,
    columns: Columns,
    reads_tag: bool,
    settings: Settings,
}

/// How an attempt does on rows of its own training table.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Trial {
    /// The rows that it learns from.
    pub rows: usize,
    /// The rows that were tested on.
    pub tested: usize,
    /// The share of those that it got right.
    pub accuracy: f64,
    /// Each input's share in how far the margins move when it is swapped between test rows.
    pub leaning: Vec<(String, f64)>,
}

impl Attempt {
    /// It uses everything but the [suspects](crate::Suspect) whose names are `left_out`.
    pub fn new(training: &[Message], left_out: &[String], settings: Settings) -> Attempt {
        let is_kept = |name: &str| !left_out.iter().any(|other| other == name);
        let mut rows = training.to_vec();
        if !is_kept(COPIES) {
            rows = rows.into_iter().unique_by(|row| row.text.clone()).collect();
        }
        let names = Columns::names_in(&rows).into_iter().filter(|name| is_kept(name)).collect();
        let has_tag = rows.iter().any(|row| !tag_and_rest(&row.text).0.is_empty());
        let columns = Columns::new(names, &rows);
        Attempt { rows, columns, reads_tag: has_tag && is_kept(TAG), settings }
    }

    /// Tests it on random folds.
    pub fn trial(&self) -> Result<Trial, Error> {
        self.trial_swapping(usize::MAX)
    }

    /// The accuracy of its trial, which takes a fraction of the time.
    pub(crate) fn accuracy(&self) -> Result<f64, Error> {
        Ok(self.trial_swapping(0)?.accuracy)
    }

    /// Measures the leaning on only the first `most_inputs` inputs.
    fn trial_swapping(&self, most_inputs: usize) -> Result<Trial, Error> {
        let mut names = self.input_names();
        names.truncate(most_inputs);
        let mut moves = vec![0.0; names.len()];
        let mut are_right = Vec::new();
        let dataset = Dataset::of(self.spelled(&self.rows), self.settings)?;
        for (split, fold) in dataset.folds(&By::Random, FOLDS, 0)?.iter().zip(1..) {
            dataset.progress().stage("training and testing", fold, FOLDS);
            let model = Model::fit(&Classifier::Linear, &split.train);
            let test = split.test.rows().iter().map(|&row| &self.rows[row]).collect_vec();
            let judged = |swapped: Option<usize>| {
                // Rows are in hash order, so rotating them by half pairs each with a random other.
                let others = test.iter().cycle().skip(test.len() / 2);
                let spelled = test.iter().zip(others).map(|(row, other)| {
                    let mut inputs = self.inputs(row);
                    swapped.inspect(|&input| inputs[input] = self.inputs(other).remove(input));
                    Message::new("", inputs.join(" "))
                });
                model.classify(&spelled.collect_vec(), None)
            };
            let usual = judged(None);
            let answered = usual.iter().zip(split.test.examples());
            are_right.extend(answered.map(|(verdict, example)| verdict.class == example.class));
            for (input, total) in moves.iter_mut().enumerate() {
                let pairs = usual.iter().zip(judged(Some(input)));
                *total += pairs.map(|(usual, new)| (usual.score - new.score).abs()).sum::<f64>();
            }
            if are_right.len() >= ENOUGH_TESTED {
                break;
            }
        }
        let all_moves = moves.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        Ok(Trial {
            rows: self.rows.len(),
            tested: are_right.len(),
            accuracy: share_where(are_right, |is_right| is_right),
            leaning: names.into_iter().zip(moves.iter().map(|one| one / all_moves)).collect(),
        })
    }

    /// The id and the verdict of each of the `sealed` rows, after training on all its own.
    pub fn verdicts(&self, sealed: &[Message]) -> Result<Vec<(String, Label)>, Error> {
        let dataset = Dataset::of(self.spelled(&self.rows), self.settings)?;
        let model = Model::fit(&Classifier::Linear, &dataset.train_on_all());
        let said = model.classify(&self.spelled(sealed), None).into_iter();
        let labels = said.map(|verdict| model.labels()[verdict.class].clone());
        Ok(sealed.iter().map(|row| row.id.clone()).zip(labels).collect())
    }

    fn input_names(&self) -> Vec<String> {
        let of_text = self.reads_tag.then_some(TAG).into_iter().chain(["text"]);
        self.columns.names().chain(of_text).map(str::to_owned).collect()
    }

    /// As words, in the order of their names.
    fn inputs(&self, row: &Message) -> Vec<String> {
        let (tag, rest) = tag_and_rest(&row.text);
        let of_text = self.reads_tag.then_some(tag).into_iter().chain([rest]);
        self.columns.as_words(row).chain(of_text.map(str::to_owned)).collect()
    }

    fn spelled(&self, rows: &[Message]) -> Vec<Message> {
        rows.iter().map(|row| Message { text: self.inputs(row).join(" "), ..row.clone() }).collect()
    }
}
