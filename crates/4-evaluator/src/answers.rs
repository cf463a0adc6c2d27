//! A model's verdict on each message of a dataset, over one fold or several.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Serialize;
use spamlab_classifier::{Model, Prediction, Predictor};
use spamlab_common::{Advice, Setting, Step, Task, advice};
use spamlab_corpus::Label;
use spamlab_corpus::figures::{count, several};
use spamlab_splitter::{Dataset, Part};
use ts_rs::TS;

use crate::marking::Scorer;
use crate::outcomes::Judged;
use crate::stats::measures::Margins;
use crate::{Code, Error, Fold, MeasureSettings, Outcomes, Report, share_where};

/// The verdict on one message, beside its true label.
#[derive(Clone, Copy, Debug)]
pub struct Answer {
    /// The message's row in the dataset.
    pub row: usize,
    /// The true label, as a position in [`Answers::labels`].
    pub actual: usize,
    /// What the model said.
    pub prediction: Prediction,
    /// The model had seen this message or a near copy.
    pub leaked: bool,
}

impl Answer {
    /// Whether the verdict is the true label.
    pub fn is_right(&self) -> bool {
        self.actual == self.prediction.class
    }
}

/// An unusually long training message that was the nearest neighbour of some test messages.
#[derive(Clone, Serialize, TS)]
pub struct LongNeighbour {
    /// Its id. A page is not given it, since it may be private.
    #[serde(skip)]
    pub id: String,
    /// Its label.
    pub label: Label,
    /// Its number of distinct words.
    pub words: usize,
    /// How many verdicts it decided.
    pub answered: usize,
}

/// What [`crate::HeldOut`] and [`crate::leaky::Leaky`] both hold.
pub struct Answers {
    pub(crate) dataset: Dataset,
    pub(crate) labels: Vec<Label>,
    pub(crate) positive: Option<usize>,
    /// Never empty.
    pub(crate) list: Vec<Answer>,
    /// For each answer, the [cluster](spamlab_splitter::Test::clusters) that it counts in.
    pub(crate) clusters: Vec<usize>,
    pub(crate) folds: Vec<Fold>,
    /// By their hashes.
    pub(crate) long_neighbours: HashMap<u64, LongNeighbour>,
    /// The model had seen only earlier mail.
    pub(crate) in_time_order: bool,
}

impl Answers {
    /// `copies` tells for each message of `part` whether the model has seen it or a near copy.
    pub(crate) fn of<P: Predictor>(
        model: &Model<P>,
        part: &Part,
        copies: impl Iterator<Item = bool>,
        clusters: Vec<usize>,
    ) -> Result<Answers, Error> {
        let (dataset, seen) = (part.dataset(), model.seen());
        let classes = model_classes(model, part)?;
        let answer = |((&row, prediction), leaked): ((&usize, Prediction), bool)| Answer {
            row,
            actual: classes[dataset.class(row)],
            prediction,
            leaked,
        };
        let list: Vec<Answer> =
            part.rows().iter().zip(model.predict(part)).zip(copies).map(answer).collect();

        let mean_length =
            (0..seen.len()).map(|stored| seen.words(stored).len()).sum::<usize>() / seen.len();
        let mut long_neighbours = HashMap::new();
        for stored in list.iter().filter_map(|answer| answer.prediction.neighbour) {
            let words = seen.words(stored).len();
            if words > 2 * mean_length {
                let unused = || LongNeighbour {
                    id: seen.id(stored).to_owned(),
                    label: seen.labels()[seen.class(stored)].clone(),
                    words,
                    answered: 0,
                };
                long_neighbours.entry(seen.hash(stored)).or_insert_with(unused).answered += 1;
            }
        }
        let fold = Fold {
            training_messages: seen.len(),
            messages: list.len(),
            accuracy: share_where(&list, Answer::is_right),
            threshold: model.threshold(),
        };
        Ok(Answers {
            dataset: dataset.clone(),
            labels: model.labels().to_vec(),
            positive: model.positive(),
            list,
            clusters,
            folds: vec![fold],
            long_neighbours,
            in_time_order: false,
        })
    }

    /// Pools the folds of one dataset.
    pub(crate) fn pooled(
        mut folds: impl Iterator<Item = Result<Answers, Error>>,
    ) -> Result<Answers, Error> {
        let mut all = folds.next().ok_or(Error::Empty)??;
        for fold in folds {
            let fold = fold?;
            if !std::ptr::eq(fold.dataset.corpus(), all.dataset.corpus()) {
                return Err(Error::Mismatch("the folds come from different datasets".into()));
            }
            all.in_time_order = false;
            all.list.extend(fold.list);
            all.clusters.extend(fold.clusters);
            all.folds.extend(fold.folds);
            for (hash, long) in fold.long_neighbours {
                all.long_neighbours
                    .entry(hash)
                    .and_modify(|known| known.answered += long.answered)
                    .or_insert(long);
            }
        }
        Ok(all)
    }

    /// The mail that an [`Answer::row`] is a row of.
    pub fn dataset(&self) -> &Dataset {
        &self.dataset
    }

    /// The model's labels.
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// Fold by fold, or in date order for an online run.
    pub fn list(&self) -> &[Answer] {
        &self.list
    }

    /// The row of each answer in that list.
    pub fn rows(&self) -> Vec<usize> {
        self.list.iter().map(|answer| answer.row).collect()
    }

    /// How many verdicts are right.
    pub fn correct(&self) -> usize {
        self.list.iter().filter(|answer| answer.is_right()).count()
    }

    /// The share of right verdicts.
    pub fn accuracy(&self) -> f64 {
        share_where(&self.list, Answer::is_right)
    }

    /// The precision for `class` on mail of which it makes up this `share`.
    pub fn precision_at(&self, class: usize, share: f64) -> Option<f64> {
        let cells = self.list.iter().map(|answer| (answer.actual, answer.prediction.class, 1));
        Margins::new(self.labels.len(), cells).binary(class).precision_at(share)
    }

    /// In the order of [`Answers::list`].
    pub fn outcomes(&self) -> Outcomes {
        let outcome = |(&Answer { actual, prediction, .. }, &group): (&Answer, &usize)| Judged {
            actual,
            predicted: prediction.class,
            score: Some(prediction.score),
            group,
            count: 1,
        };
        Outcomes {
            labels: self.labels.clone(),
            positive: self.positive,
            list: self.list.iter().zip(&self.clusters).map(outcome).collect(),
        }
    }

    /// Every measure with its interval, and whether any message leaked.
    pub fn report(&self, options: &MeasureSettings) -> Report {
        let mut report = self.outcomes().report(options);
        let each =
            self.list.iter().map(|one| (&self.labels[one.actual], one.is_right(), one.leaked));
        report.mark_leaks(each, self.in_time_order, Scorer::Ours);
        report.folds = self.folds.clone();
        if let Some(LongNeighbour { id, words, answered, .. }) = self.one_long_neighbour() {
            report.warnings.push(Code::OneLongNeighbour.warning(advice![
                format!("One long message ({} words, ", count(words)),
                Advice::private(id.clone(), "id redacted"),
                format!(
                    ") was the nearest neighbour of {} of the {} test messages. Try ",
                    count(answered),
                    count(self.list.len()),
                ),
                Setting::Classifier.to("jaccard"),
                ", which corrects for length.",
            ]));
        }
        let no_evidence = self.list.iter().filter(|answer| answer.prediction.no_evidence).count();
        if no_evidence > 1 && no_evidence * 50 >= self.list.len() {
            report.warnings.push(Code::NoEvidence.warning(advice![
                several(no_evidence, "test message"),
                " had nothing in common with training, so their verdicts are guesses. See what \
                 was read with: ",
                Step::new(Task::Inspect).with([Setting::Records.on()]),
                ".",
            ]));
        }
        report
    }

    /// The long training message that decided many of the verdicts, if one did.
    pub fn one_long_neighbour(&self) -> Option<&LongNeighbour> {
        let neighbours = self.long_neighbours.iter();
        let (_, busiest) = neighbours.min_by_key(|&(hash, long)| (Reverse(long.answered), hash))?;
        (busiest.answered >= 10 && busiest.answered * 20 >= self.list.len()).then_some(busiest)
    }
}

/// The model's class for each of the part's classes. Every one in use must have been trained on.
fn model_classes<P: Predictor>(model: &Model<P>, part: &Part) -> Result<Vec<usize>, Error> {
    if part.is_empty() {
        return Err(Error::Empty);
    }
    let trained = model.seen().label_counts();
    let known = || model.labels().iter().enumerate().filter(|&(class, _)| trained[class] > 0);
    let class = |(label, count): (&Label, usize)| match known().find(|&(_, own)| own == label) {
        Some((class, _)) => Ok(class),
        None if count == 0 => Ok(0),
        None => Err(Error::UnknownLabel {
            label: label.clone(),
            known: known().map(|(_, own)| own.clone()).collect(),
        }),
    };
    part.dataset().labels().iter().zip(part.label_counts()).map(class).collect()
}
