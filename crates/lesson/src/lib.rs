//! Everything that the workshop page shows, as one plain value. One file a chapter.

mod bench;
mod decency;
mod heat_map;
mod pipelines;
mod sweep;
mod trick;
mod trimming;
mod twins;

pub use decency::is_fit_to_project;
use serde::Serialize;
use spamlab_classifier::{Classifier, Measure, Repeated};
use spamlab_corpus::figures::several;
use spamlab_corpus::{Label, Meaning};
use spamlab_evaluator::{Answers, Error, HeldOut, MeasureSettings, Recipe, Report};
use spamlab_splitter::{By, Dataset, Sizes};
use ts_rs::TS;

use bench::Bench;
use heat_map::HeatMap;
use pipelines::{PipelineResults, Pipelines};
use spamlab_leakage::folds::{self, FOLDS};
use spamlab_leakage::{Leaks, PictureDot, Unsupported, picture, sampling};
use sweep::{COSTS, ThresholdCounts};
use trick::Trick;
use twins::Twins;

/// The page prints commands with this figure and the number of folds, and they must give its numbers.
const HELD_OUT: f64 = 0.2;
/// With fewer independent messages, one verdict moves a test score by over three points.
const FEWEST_TO_TEACH: u64 = 150;

/// Its serialised form is for the page alone, and may change with it.
#[derive(Serialize, TS)]
pub struct Lesson {
    /// The label looked for: the one asked for, or the spam-like one, or else the rarest.
    pub positive: Label,
    /// The scores on five folds that keep each family on one side.
    pub held_out: Report,
    /// The experiments, on the same mail.
    pub leaks: Leaks,
    /// Whether there is so little mail that luck will move the scores as much as leaks do.
    pub too_little_mail: bool,
    measure: Measure,
    bench: Bench,
    trick: Trick,
    sweep: Vec<ThresholdCounts>,
    costs: &'static [f64],
    /// Whether the label looked for is real mail, so that the other is spam.
    seeks_ham: bool,
    heat_map: HeatMap,
    pipelines: Pipelines,
    twins: Vec<Twins>,
    /// Of a random split, and of one that keeps each family on one side.
    split_pictures: [Vec<PictureDot>; 2],
    #[serde(skip)]
    answers: HeldOut,
    #[serde(skip)]
    is_redacted: bool,
}

impl Lesson {
    /// What to tell the instructor, if there is too little mail to teach with.
    pub fn warning(&self) -> Option<String> {
        self.too_little_mail.then(|| {
            format!(
                "With each family counted once there are only {}, so luck will move the lesson's \
                 scores as much as leaks do. Use a few hundred, or the builtin corpus.",
                several(self.held_out.groups, "message")
            )
        })
    }

    /// Works out every figure that the lesson shows, with the nearest neighbour by `measure`.
    pub fn of(
        whole: &Dataset,
        measure: Measure,
        positive: Option<Label>,
        seed: u64,
    ) -> Result<Lesson, Error> {
        let classifier = Classifier::nearest(measure);
        let sample = sampling::of_large(whole, classifier, seed);
        let dataset = sample.as_ref().unwrap_or(whole);
        let labels = dataset.labels();
        if let [only] = labels {
            return Err(Error::Mismatch(format!(
                "every message is labelled \"{only}\", and the lesson needs two labels or more. \
                 Add mail with another label"
            )));
        }
        let stage = |name, step| whole.progress().stage(name, step, 3);
        stage("scoring the lesson's classifier", 1);
        let sizes = Sizes::test(HELD_OUT).and_validation(Some(HELD_OUT));
        let split = dataset.split(&By::Similar, sizes, seed)?;
        let usual = || Label::positive_among(labels).unwrap_or_else(|| dataset.rarest_class());
        let positive = positive.unwrap_or_else(|| labels[usual()].clone());
        let mut recipe = Recipe::new(Repeated::new(classifier, dataset));
        recipe.positive = Some(positive.clone());

        let separated = folds::separated(&recipe, dataset, seed)?;
        let answers = separated.answers;
        let mut held_out = answers.report(&MeasureSettings::QUICK);
        let heat_map = HeatMap::of(&held_out, &answers);
        // They are advice for the terminal, and one of them names a message.
        held_out.warnings.clear();
        let bench = Bench::of(&split, seed)?;
        stage("copying test mail into training", 2);
        let trick = Trick::of(&split, &recipe, seed)?;
        stage("running the pipelines", 3);
        let pipelines = match PipelineResults::of(dataset, classifier, &positive, seed) {
            Ok(results) => Pipelines::Run(results),
            Err(Unsupported(skipped)) => Pipelines::Skipped { skipped },
        };
        let random = dataset.quick_folds(&By::Random, FOLDS, seed)?;
        let [parted, unparted] =
            [&random[0], &separated.folds[0]].map(|fold| picture(&recipe, &fold.train, &fold.test));
        Ok(Lesson {
            too_little_mail: held_out.groups < FEWEST_TO_TEACH,
            measure,
            bench,
            trick,
            sweep: sweep::of(&answers, &positive, measure),
            costs: &COSTS,
            seeks_ham: positive.meaning() == Some(Meaning::Ham),
            heat_map,
            pipelines,
            twins: twins::across(dataset, &random),
            split_pictures: [parted?, unparted?],
            leaks: Leaks::run_searched(whole, sample.as_ref(), &recipe, seed, None)?,
            positive,
            held_out,
            answers,
            is_redacted: false,
        })
    }

    /// The verdicts behind [`Lesson::held_out`]. They are not serialised.
    pub fn answers(&self) -> &Answers {
        &self.answers
    }

    /// Whether [`Lesson::redact`] was called.
    pub fn is_redacted(&self) -> bool {
        self.is_redacted
    }

    /// Leaves no text or word of the mail in the serialised form.
    pub fn redact(&mut self) {
        self.is_redacted = true;
        self.bench = Bench::practice();
        self.twins.iter_mut().for_each(Twins::redact);
    }
}
