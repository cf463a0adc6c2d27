//! The measures, against examples worked by hand.

use spamlab_corpus::Label;
use spamlab_evaluator::{
    Claim, Claims, Contender, Error, MeasureSettings, Outcomes, Ranking, Report,
};

fn near(value: Option<f64>, expected: f64) {
    assert!(
        value.is_some_and(|value| (value - expected).abs() < 5e-6),
        "{value:?} is not {expected}"
    );
}

fn binary([hits, false_alarms, misses, passes]: [u64; 4], options: &MeasureSettings) -> Report {
    let (labels, matrix) =
        (["other", "tourism"].map(Label::new), [vec![passes, false_alarms], vec![misses, hits]]);
    Outcomes::from_matrix(labels.to_vec(), &matrix, Some(&labels[1])).unwrap().report(options)
}

fn tourism(hits: u64, false_alarms: u64) -> Report {
    binary([hits, false_alarms, 3 - hits, 97 - false_alarms], &MeasureSettings::default())
}

fn claims(name: &str, rows: &[(&str, &str, f64)]) -> Claims {
    let claim = |(id, &(label, predicted, score)): (usize, &(&str, &str, f64))| Claim {
        id: Some(id.to_string()),
        label: Label::new(label),
        predicted: Label::new(predicted),
        score: Some(score),
    };
    Claims { name: name.into(), rows: rows.iter().enumerate().map(claim).collect() }
}

fn score(all: Vec<Claims>) -> Result<Vec<Contender>, Error> {
    Claims::score(&all, |place| place, None, &MeasureSettings::default())
}

fn scored(rows: &[(&str, &str, f64)]) -> Report {
    score(vec![claims("only", rows)]).unwrap().remove(0).report
}

#[test]
fn saying_no_to_everything_scores_97_percent() {
    let report = tourism(0, 0);
    assert_eq!(
        (report.accuracy, report.precision, report.recall, report.f1),
        (0.97, None, Some(0.0), Some(0.0))
    );
    assert_eq!(report.undefined["precision"].to_string(), "nothing was called \"tourism\"");
    assert_eq!(report.warnings[0].code.to_string(), "no-better-than-baseline");
}

#[test]
fn picking_four_one_and_ten() {
    for (report, accuracy, precision, recall, f1) in [
        (tourism(3, 1), 0.99, 0.75, 1.0, 6.0 / 7.0),
        (tourism(1, 0), 0.98, 1.0, 1.0 / 3.0, 0.5),
        (tourism(3, 7), 0.93, 0.3, 1.0, 6.0 / 13.0),
    ] {
        assert_eq!((report.accuracy, report.baseline_accuracy), (accuracy, 0.97));
        assert_eq!(
            (report.precision, report.recall, report.f1),
            (Some(precision), Some(recall), Some(f1))
        );
    }
    near(tourism(3, 7).specificity, 90.0 / 97.0);
}

#[test]
fn f1_is_the_harmonic_mean_and_undefined_only_with_nothing_to_count() {
    let options = MeasureSettings::default();
    near(binary([9, 1, 81, 9], &options).f1, 0.18);
    near(binary([5, 5, 5, 5], &options).f1, 0.5);
    assert_eq!(binary([0, 0, 0, 5], &options).f1, None);
}

#[test]
fn the_ten_digits() {
    let matrix = [
        [967, 1, 1, 2, 0, 1, 5, 0, 2, 1],
        [0, 1126, 3, 1, 0, 1, 1, 0, 3, 0],
        [3, 2, 1001, 8, 1, 0, 3, 6, 8, 0],
        [0, 0, 1, 1002, 0, 1, 0, 1, 5, 0],
        [3, 1, 2, 2, 955, 2, 6, 1, 3, 7],
        [3, 1, 0, 37, 1, 833, 9, 0, 6, 2],
        [4, 3, 1, 1, 1, 3, 941, 0, 4, 0],
        [2, 9, 8, 5, 0, 0, 0, 988, 8, 8],
        [3, 1, 3, 10, 3, 2, 2, 3, 946, 1],
        [3, 8, 0, 10, 8, 8, 1, 4, 5, 962],
    ];
    let labels: Vec<Label> = (0..10).map(|digit| Label::new(&digit.to_string())).collect();
    let report = Outcomes::from_matrix(labels.clone(), &matrix.map(Vec::from), None)
        .unwrap()
        .report(&MeasureSettings::default());
    assert_eq!((report.messages, report.accuracy, &report.positive), (10_000, 0.9721, &None));
    near(report.averages.f1, 0.971788);
    near(report.mcc, 0.969033);
    near(report.kappa, 0.968986);
    let (three, five) = (report.per_label[&labels[3]], report.per_label[&labels[5]]);
    near(three.precision, 0.929499);
    near(three.recall, 0.992079);
    near(five.precision, 0.978848);
    near(five.recall, 0.933857);
    assert_eq!((five.messages, three.messages), (892, 1010));
    let commonest = &report.confusions[0];
    assert_eq!(
        (&commonest.label, &commonest.predicted, commonest.messages),
        (&labels[5], &labels[3], 37)
    );

    // With nearly equal labels, balanced accuracy varies as accuracy does: resampling meets Wilson.
    let width = |name| report.intervals[name][1] - report.intervals[name][0];
    assert!((width("balanced_accuracy") / width("accuracy") - 1.0).abs() < 0.12);
}

#[test]
fn cost_and_prevalence() {
    let mut options = MeasureSettings::default();
    (options.cost, options.prevalence) = (50.0, Some(0.01));
    near(binary([35_849, 109, 4_115, 50_000], &options).total_cost_ratio, 4.17815);
    near(binary([90, 10, 10, 90], &options).precision_at_prevalence, 0.009 / (0.009 + 0.099));
}

#[test]
fn roc_area_counts_ordered_pairs_and_half_the_ties() {
    near(scored(&[("spam", "ham", 0.0), ("ham", "ham", -0.0), ("ham", "ham", 0.0)]).roc_auc, 0.5);
    let report = scored(&[
        ("spam", "spam", 3.0),
        ("ham", "spam", 2.0),
        ("spam", "spam", 2.0),
        ("ham", "ham", 1.0),
    ]);
    near(report.roc_auc, 3.5 / 4.0);
    near(report.pr_auc, (1.0 + 2.0 / 3.0) / 2.0);
    let points = report.curve.iter().map(|point| (point.false_positive_rate, point.recall));
    assert_eq!(Vec::from_iter(points), [(0.0, 0.5), (0.5, 1.0), (1.0, 1.0)]);
}

#[test]
fn scores_that_run_the_wrong_way_are_pointed_out() {
    let report = scored(&[("spam", "spam", 0.1), ("ham", "ham", 0.9)]);
    assert!(report.warnings.iter().any(|warning| warning.code.to_string() == "scores-reversed"));
}

#[test]
fn two_files_are_compared_by_id_whatever_their_order() {
    let rows = |wrong: std::ops::Range<usize>| {
        (0..30)
            .map(|n| ("spam", if wrong.contains(&n) { "ham" } else { "spam" }, 0.0))
            .collect::<Vec<_>>()
    };
    let (worse, mut better) = (claims("worse", &rows(1..12)), claims("better", &rows(0..3)));
    better.rows.reverse();
    let contenders = score(vec![worse.clone(), better.clone()]).unwrap();
    let comparison = Ranking::of(contenders, &MeasureSettings::default()).unwrap();
    let difference = &comparison.differences[0];
    assert_eq!(
        (difference.only_first_right, difference.only_second_right, difference.p),
        (9, 1, 0.021484375)
    );
    assert_eq!(difference.better.as_deref(), Some("better"));

    better.rows[0].id = Some("stranger".into());
    assert!(
        matches!(score(vec![worse, better]), Err(Error::Mismatch(message)) if message.contains("\"29\""))
    );
}

#[test]
fn a_label_that_is_never_predicted_lowers_the_mean_precision() {
    near(tourism(0, 0).averages.precision, (0.97 + 0.0) / 2.0);
}
