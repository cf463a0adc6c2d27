use spamlab_advice::{Setting, advice};
use spamlab_leakage::{Experiment, Leaks};

use super::page::{FAINT, HONEST, LEAKY, PLAIN, Page, Row, row};
use crate::figures::{percent, points, several};

/// A table of all the experiments, or a full account of a single one.
pub fn leaks(leaks: &Leaks) -> String {
    page(leaks).finish()
}

pub(super) fn page(leaks: &Leaks) -> Page {
    let mut page = Page::default();
    match &leaks.leaks[..] {
        [only] => in_full(&mut page, only),
        _ => overview(&mut page, leaks),
    }
    page.gap();
    if leaks.leaks.len() > 1 && ["bayes", "linear", "majority"].contains(&&*leaks.classifier) {
        page.wrapped(FAINT, "", "peeking-ties and word-statistics use nearest neighbours instead.");
    }
    super::setup::other_similarity(&mut page, Some(leaks.similarity));
    page.line(
        FAINT,
        &format!(
            "Classifier {}, corpus {}, seed {}.",
            leaks.classifier,
            leaks.fingerprint.short(),
            leaks.seed
        ),
    );
    page
}

fn overview(page: &mut Page, leaks: &Leaks) {
    page.heading(&format!(
        "Each mistake made on purpose, then done properly, on {}",
        several(leaks.messages, "message")
    ));
    let mut rows = vec![row(FAINT, ["", "", "leaky", "honest", "gap", "noise", ""])];
    rows.extend(leaks.leaks.iter().map(summary));
    page.gap();
    page.table("<<>>>><", &rows);
    page.gap();
    for experiment in &leaks.leaks {
        let lead = format!("  {:<17}", experiment.name);
        let published = experiment.published.map(|code| format!(" ({code})")).unwrap_or_default();
        let skipped = experiment
            .skipped
            .as_ref()
            .map(|reason| format!(". Skipped: {reason}"))
            .unwrap_or_default();
        let shuffled = experiment
            .notes
            .first()
            .filter(|_| experiment.name == "training-data")
            .map(|note| format!(". {note}"));
        page.wrapped(
            PLAIN,
            &lead,
            &format!("{}{published}{skipped}{}", experiment.title, shuffled.unwrap_or_default()),
        );
    }
    page.gap();
    let key = advice![
        "Gaps are in points, averaged over repeated splits; noise is twice their standard \
         deviation. L codes are Kapoor and Narayanan's. Add ",
        Setting::Only.to("NAME"),
        " to have one explained in full.",
    ];
    page.wrapped(FAINT, "", &key.to_string());
}

fn summary(experiment: &Experiment) -> Row {
    let Experiment {
        name,
        measure,
        leaky: Some(leaky),
        honest: Some(honest),
        gap: Some(gap),
        noise: Some(noise),
        ..
    } = experiment
    else {
        return row(FAINT, [experiment.name, "skipped"]);
    };
    let style = if experiment.exceeds_noise && *gap > 0.0 { LEAKY } else { PLAIN };
    row(
        style,
        [
            name,
            measure,
            &percent(*leaky),
            &percent(*honest),
            &points(*leaky, *honest),
            &format!("±{:.1}", 100.0 * noise),
            verdict(experiment),
        ],
    )
}

fn verdict(experiment: &Experiment) -> &'static str {
    match experiment.gap {
        _ if !experiment.exceeds_noise => "within noise",
        Some(gap) if gap > 0.0 => "inflates the score",
        _ => "lowers it here",
    }
}

fn in_full(page: &mut Page, experiment: &Experiment) {
    let published = experiment
        .published
        .map(|code| format!(" (Kapoor and Narayanan's {code})"))
        .unwrap_or_default();
    page.heading(&format!("{}{published}", experiment.title));
    page.wrapped(PLAIN, "  Wrong: ", experiment.mistake);
    page.wrapped(PLAIN, "  Right: ", experiment.remedy);
    page.gap();
    if let Experiment {
        measure,
        leaky: Some(leaky),
        honest: Some(honest),
        noise: Some(noise),
        ..
    } = experiment
    {
        page.bars(&[
            (LEAKY, &format!("{measure}, done wrong"), *leaky),
            (HONEST, &format!("{measure}, done right"), *honest),
        ]);
        page.gap();
        let (gap, repeats, verdict) =
            (points(*leaky, *honest), experiment.repeats, verdict(experiment));
        page.text(&format!(
            "The gap is {gap} points over {repeats} repeats, with noise of ±{:.1}: {verdict}.",
            100.0 * noise
        ));
    }
    experiment
        .skipped
        .iter()
        .for_each(|reason| page.text(&format!("It cannot run on this corpus: {reason}.")));
    experiment.notes.iter().for_each(|note| page.text(note));
    page.gap();
    page.text(experiment.why);
}
