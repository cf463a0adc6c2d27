use spamlab_common::{Setting, Syntax, advice};
use spamlab_leakage::{Design, Experiment, Leaks};

use super::view::Tone::*;
use super::view::{Row, View, row};
use crate::figures::{percent, points};
use crate::wording::scored_mail;

/// A table of all the experiments, or a full account of a single one.
pub fn leaks(leaks: &Leaks, syntax: Syntax) -> View {
    let mut view = View::default();
    match &leaks.leaks[..] {
        [only] => in_full(&mut view, only),
        _ => overview(&mut view, leaks, syntax),
    }
    view.gap();
    if leaks.leaks.len() > 1 && leaks.lacks_neighbours {
        view.faint("", "peeking-ties and word-statistics use nearest neighbours instead.");
    }
    super::setup::other_similarity(&mut view, Some(leaks.similarity));
    let Leaks { classifier, fingerprint, seed, .. } = leaks;
    let corpus = fingerprint.short();
    view.line(Faint, format!("Classifier {classifier}, corpus {corpus}, seed {seed}."));
    view
}

fn overview(view: &mut View, leaks: &Leaks, syntax: Syntax) {
    view.heading(format!(
        "Each mistake made on purpose, then done properly, on {}",
        scored_mail(leaks.messages, leaks.sampled_messages)
    ));
    view.gap();
    view.headed_table(
        "<<>>>><",
        ["", "", "leaky", "honest", "gap", "noise", ""],
        leaks.leaks.iter().map(summary),
    );
    view.gap();
    for Experiment { design, skipped, notes, .. } in &leaks.leaks {
        let mut text = design.title.to_owned();
        text.extend(design.published.map(|code| format!(" ({code})")));
        text.extend(skipped.iter().map(|reason| format!(". Skipped: {reason}")));
        // The first experiment's note is the lesson itself: 100% even with nothing to learn.
        let is_first = Leaks::names().next() == Some(design.name);
        text.extend(notes.first().filter(|_| is_first).map(|note| format!(". {note}")));
        view.item(&format!("  {:<17}", design.name), text);
    }
    view.gap();
    let key = advice![
        "Gaps are in points, averaged over repeated splits; noise is twice their standard \
         deviation. L codes are Kapoor and Narayanan's. Add ",
        Setting::Only.to("NAME"),
        " to have one explained in full.",
    ];
    view.faint("", key.worded(syntax));
}

fn summary(experiment: &Experiment) -> Row {
    let Design { name, measure, .. } = experiment.design;
    let Experiment { leaky: Some(leaky), honest: Some(honest), noise: Some(noise), .. } =
        *experiment
    else {
        return row(Faint, [name, "skipped"]);
    };
    let style = if experiment.inflates() { Leaky } else { Plain };
    let (gap, noise) = (points(leaky, honest), format!("±{:.1}", 100.0 * noise));
    let (leaky, honest) = (percent(leaky), percent(honest));
    row(style, [name, measure, &leaky, &honest, &gap, &noise, verdict(experiment)])
}

fn verdict(experiment: &Experiment) -> &'static str {
    match (experiment.exceeds_noise, experiment.inflates()) {
        (false, _) => "within noise",
        (true, true) => "inflates the score",
        (true, false) => "lowers it here",
    }
}

fn in_full(view: &mut View, experiment: &Experiment) {
    let Design { title, published, measure, mistake, why, .. } = experiment.design;
    let published = published.map(|code| format!(" (Kapoor and Narayanan's {code})"));
    view.heading(format!("{title}{}", published.unwrap_or_default()));
    view.item("  Wrong: ", mistake);
    view.item("  Right: ", &experiment.remedy);
    view.gap();
    if let Experiment { leaky: Some(leaky), honest: Some(honest), noise: Some(noise), .. } =
        experiment
    {
        view.bars(&[
            (Leaky, &format!("{measure}, done wrong"), *leaky),
            (Honest, &format!("{measure}, done right"), *honest),
        ]);
        view.gap();
        let (gap, repeats, verdict) =
            (points(*leaky, *honest), experiment.repeats, verdict(experiment));
        view.paragraph(format!(
            "The gap is {gap} points over {repeats} repeats, with noise of ±{:.1}: {verdict}.",
            100.0 * noise
        ));
    }
    if let Some(reason) = &experiment.skipped {
        view.paragraph(format!("It cannot run on this corpus: {reason}."));
    }
    experiment.notes.iter().for_each(|note| view.paragraph(note));
    view.gap();
    view.paragraph(why);
}
