//! The demo's facts: three scores on the same messages, and real examples of why they differ.

use serde::Serialize;
use spamlab_classifier::{Classifier, Explanation, Learner, Measure, Model, Repeated};
use spamlab_corpus::{Fingerprint, Label};
use spamlab_evaluator::{
    Answer, Answers, Error, MeasureSettings, Recipe, Report, evaluate_splits_then, leaky,
};
use spamlab_splitter::{By, Dataset, Split, Train};
use ts_rs::TS;

use crate::folds::{self, FOLDS};
use crate::{CopyPair, PictureDot, Price, Specimen, Suspects, picture, sampling};

/// The length, in distinct words, of an example that is easy to take in.
const PREFERRED_LENGTH: usize = 40;

/// The demo: one classifier scored in three ways on the same mail.
#[derive(Debug, Serialize, TS)]
pub struct Story {
    /// The classifier's name.
    pub classifier: String,
    /// The fingerprint of the corpus.
    pub fingerprint: Fingerprint,
    /// The size of the corpus. The reports may be of a sample of it.
    pub messages: usize,
    /// The seed of the folds.
    pub seed: u64,
    /// How many folds there were.
    pub folds: usize,
    /// The similarity from which messages counted as near copies.
    pub similarity: f64,
    /// The score on its own training data.
    pub on_training: Report,
    /// The score on random folds.
    pub random_split: Report,
    /// The score on folds that keep each family on one side.
    pub separated_split: Report,
    /// A training message that found itself, to show why.
    pub own_copy: Option<OwnCopy>,
    /// Training messages that the model got wrong all the same.
    pub exceptions: Vec<Exception>,
    /// Near copies on two sides of a random fold.
    pub crossed_pair: Option<CopyPair>,
    /// Random against separated folds, over this seed and the next few.
    pub price: Price,
    /// Of one fold for each of the three scores.
    #[serde(skip)]
    pub pictures: [Vec<PictureDot>; 3],
}

/// A training message that found itself.
#[derive(Debug, Serialize, TS)]
pub struct OwnCopy {
    /// That message.
    pub message: Specimen,
    /// Its number of distinct words.
    pub words: usize,
    /// What it shared with its nearest neighbour.
    pub shared_words: usize,
    /// What it shared with the next nearest.
    pub runner_up_shared_words: usize,
}

/// A training message that was given the wrong label all the same.
#[derive(Debug, Serialize, TS)]
pub struct Exception {
    /// That message.
    pub message: Specimen,
    /// The label that it was given.
    pub predicted: Label,
    /// The message with the same words and another label; `None` for one with no words at all.
    pub twin: Option<String>,
}

impl Story {
    /// Runs the demo with the nearest neighbour by `measure`.
    pub fn of(
        whole: &Dataset,
        measure: Measure,
        positive: Option<Label>,
        seed: u64,
    ) -> Result<Story, Error> {
        let classifier = Classifier::nearest(measure);
        let sample = sampling::of_large(whole, classifier, seed);
        let dataset = sample.as_ref().unwrap_or(whole);
        let mut recipe = Recipe::new(Repeated::new(classifier, dataset));
        recipe.positive = positive;
        let stage = |name, step| whole.progress().stage(name, step, 4);
        stage("scoring with each family on one side", 1);
        let suspects = Suspects::among(dataset);
        let mut risks = suspects.check(Vec::new());
        let separated_folds = dataset.quick_folds(&By::Similar, FOLDS, seed)?;
        let separated = evaluate_splits_then(&recipe, &separated_folds, |model, fold| {
            risks.add_fold(model, fold)
        })?;
        stage("scoring on random folds", 2);
        let random = folds::random(&recipe, dataset, seed)?;
        let everything = dataset.train_on_all();
        let model = recipe.fit(&everything)?;
        let training = leaky::on_training(&model, &everything)?;
        stage("measuring what the copies add", 3);
        let price = folds::price_of_copies(&recipe, dataset, seed)?;
        stage("choosing examples", 4);
        let options = MeasureSettings { seed, ..MeasureSettings::default() };
        let wrong = training.list().iter().filter(|answer| !answer.is_right());
        let exception = |answer: &Answer| Exception {
            message: Specimen::at(dataset, answer.row),
            predicted: dataset.labels()[answer.prediction.class].clone(),
            twin: answer.prediction.neighbour.map(|stored| model.seen().id(stored).to_owned()),
        };
        Ok(Story {
            classifier: recipe.learner.name(),
            fingerprint: whole.corpus().fingerprint(),
            messages: whole.size(),
            seed,
            folds: FOLDS,
            similarity: dataset.settings().similarity.into(),
            on_training: training.report(&options),
            random_split: random.answers.report(&options),
            separated_split: risks.report(&separated, &options),
            own_copy: own_copy(&training, &everything, measure, model.positive()),
            exceptions: wrong.map(exception).collect(),
            crossed_pair: crossed_pair(dataset, &random.folds),
            price,
            pictures: [
                picture(&recipe, &everything, &random.folds[0].test)?,
                picture(&recipe, &random.folds[0].train, &random.folds[0].test)?,
                picture(&recipe, &separated_folds[0].train, &separated_folds[0].test)?,
            ],
        })
    }
}

/// Orders candidate examples: readable on any terminal, and near the preferred length.
fn reading_difficulty(dataset: &Dataset, row: usize) -> (bool, usize) {
    let excerpt = dataset.messages()[row].excerpt(100);
    let is_ascii = excerpt.trim_end_matches('…').is_ascii();
    (!is_ascii, dataset.body_words(row).len().abs_diff(PREFERRED_LENGTH))
}

fn own_copy(
    training: &Answers,
    everything: &Train,
    measure: Measure,
    positive: Option<usize>,
) -> Option<OwnCopy> {
    let dataset = training.dataset();
    let found_itself = |answer: &&Answer| {
        answer.prediction.neighbour.is_some_and(|stored| everything.rows()[stored] == answer.row)
    };

    let suitability = |answer: &&Answer| {
        (
            dataset.groups().has_copies(answer.row),
            Some(answer.actual) != positive,
            reading_difficulty(dataset, answer.row),
        )
    };
    let row = training.list().iter().filter(found_itself).min_by_key(suitability)?.row;

    let two_nearest =
        Model::fit(&Classifier::Neighbours { measure, k: 2.try_into().ok()? }, everything);
    let Explanation::Neighbours { query_words, neighbours, .. } =
        two_nearest.explain(&dataset.messages()[row..=row]).pop()?
    else {
        return None;
    };
    let shared =
        |place: usize| neighbours.get(place).map_or(0, |nearest| nearest.shared_words.len());
    Some(OwnCopy {
        message: Specimen::at(dataset, row),
        words: query_words,
        shared_words: shared(0),
        runner_up_shared_words: shared(1),
    })
}

/// Prefers a pair that differs visibly, since removing exact duplicates would not catch it.
fn crossed_pair(dataset: &Dataset, folds: &[Split]) -> Option<CopyPair> {
    let positive = Label::positive_among(dataset.labels());
    let (train, test) = folds.iter().flat_map(Split::crossings).min_by_key(|&(train, test)| {
        let opening = |row: usize| dataset.messages()[row].excerpt(100);
        let is_spam = positive == Some(dataset.class(test));
        (
            dataset.class(train) != dataset.class(test),
            // Copies from one template may share few words, which takes longer to explain.
            !(f64::from(dataset.settings().similarity)..1.0)
                .contains(&dataset.similarity(train, test)),
            !is_spam,
            opening(train) == opening(test),
            reading_difficulty(dataset, test),
        )
    })?;
    Some(CopyPair::at(dataset, train, test))
}
