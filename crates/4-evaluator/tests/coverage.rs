//! How often the 95% intervals hold the truth, when groups of copies are right or wrong as a whole.

use spamlab_classifier::{Assessment, Learner, Model, Predictor, Training};
use spamlab_common::Random;
use spamlab_corpus::{Corpus, Message};
use spamlab_evaluator::{MeasureSettings, Outcomes, Report, leaky};
use spamlab_splitter::{Dataset, Query, Settings};

/// Sizes of groups, each with how many groups have it.
const SHAPES: [&[(usize, usize)]; 7] = [
    &[(1, 200), (30, 3)],
    &[(1, 100), (100, 1)],
    &[(1, 60), (500, 1)],
    &[(1, 50), (50, 2)],
    &[(1, 100), (20, 10)],
    &[(1, 120), (2, 40), (5, 12), (15, 4), (60, 1)],
    &[(5, 200)],
];

/// Always says the first label.
struct Constant;

impl Learner for Constant {
    type Predictor = Constant;
    fn name(&self) -> String {
        "constant".into()
    }
    fn learn_from(&self, _: &Training) -> Constant {
        Constant
    }
}

impl Predictor for Constant {
    fn assess(&self, _: &Query) -> Assessment {
        Assessment::new(vec![1.0, 0.0])
    }
}

/// Runs in which each group is right with a chance of `percent`.
fn reports(shape: &[(usize, usize)], percent: usize, runs: usize, bootstrap: bool) -> Vec<Report> {
    let sizes = shape.iter().flat_map(|&(size, groups)| std::iter::repeat_n(size, groups));
    let copies = |(group, size): (usize, usize)| {
        vec![Message::new("", format!("w{group}")).labelled(["ham", "spam"][group % 2]); size]
    };
    let dataset = Dataset::new(
        Corpus::new(sizes.enumerate().flat_map(copies).collect()).unwrap(),
        Settings::default(),
    );
    let all = dataset.train_on_all();
    let answers = leaky::on_training(&Model::fit(&Constant, &all), &all).unwrap();
    let (outcomes, mut random): (Outcomes, _) = (answers.outcomes(), Random::new(0, "coverage"));
    let run = |_| {
        let is_wrong =
            Vec::from_iter((0..dataset.groups().count()).map(|_| random.below(100) >= percent));
        let verdict = |place: usize| {
            let mut answer = answers.list()[place];
            answer.prediction.class =
                answer.actual ^ usize::from(is_wrong[dataset.groups().of(answer.row)]);
            Some(answer.prediction)
        };
        outcomes
            .with_verdicts(verdict)
            .report(&MeasureSettings { bootstrap, ..MeasureSettings::default() })
    };
    (0..runs).map(run).collect()
}

fn held_in_100(reports: &[Report], measure: &str, percent: usize) -> f64 {
    let holds = |report: &&Report| {
        report
            .intervals
            .get(measure)
            .is_some_and(|&[low, high]| (low..=high).contains(&(percent as f64 / 100.0)))
    };
    100.0 * reports.iter().filter(holds).count() as f64 / reports.len() as f64
}

#[test]
fn the_intervals_of_shares_hold_on_every_shape_of_groups() {
    for shape in SHAPES {
        for percent in [50, 80, 90, 95] {
            let reports = reports(shape, percent, 3000, false);
            for measure in ["accuracy", "recall"] {
                let held = held_in_100(&reports, measure, percent);
                assert!(held >= 93.0, "{measure} of {percent}% on {shape:?}: {held}");
            }
        }
    }
}

#[test]
fn resampled_intervals_hold_with_large_groups_and_with_few_mistakes() {
    for (shape, percent) in [(SHAPES[0], 80), (&[(1, 20)], 95)] {
        let held = held_in_100(&reports(shape, percent, 60, true), "balanced_accuracy", percent);
        assert!(held >= 93.0, "{shape:?}: {held}");
    }
}
