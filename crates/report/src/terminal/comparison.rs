use itertools::Itertools;
use spamlab_evaluator::{Difference, Ranked, Ranking, Setup};

use super::view::Tone::*;
use super::view::{Row, Tone, View, row};
use super::{Detail, setup};
use crate::figures::{count, percent, percent_if_defined, range, several};
use crate::measures::{self, MeasureRow, Rank};
use crate::wording::{errors, marks, outcome};

/// The classifiers side by side, and whether each is really better than the next. With
/// [`Detail::all`], every pair is tested.
pub fn comparison(comparison: &Ranking, setup: &Setup, detail: Detail) -> View {
    let Ranked { name, report, .. } = comparison.least_trusted();
    let mut view = View::default();
    setup::header(
        &mut view,
        &several(comparison.classifiers.len(), "classifier"),
        &format!("{name} scores "),
        report,
        setup,
    );
    view.wrapped(Strong, "", format!("{}.", outcome(comparison, str::to_owned)));
    if let Some(clean) = &comparison.clean {
        let messages = several(clean.classifiers[0].report.messages, "message");
        view.heading(format!("On the {messages} with no copy or relative in training"));
        standings(&mut view, clean);
        differences(&mut view, clean, setup, detail);
        view.heading("As claimed, on all the messages");
    }
    standings(&mut view, comparison);
    further_measures(&mut view, comparison, detail);
    if comparison.clean.is_none() {
        differences(&mut view, comparison, setup, detail);
    }
    setup::footer(&mut view, report, setup, detail);
    view
}

fn standings(view: &mut View, comparison: &Ranking) {
    let leader = &comparison.classifiers[0];
    let [precision, recall] = if leader.report.positive.is_some() {
        ["precision", "recall"]
    } else {
        ["macro prec.", "macro recall"]
    };
    let speed = if leader.messages_per_second.is_some() { "messages/s" } else { "" };
    let ranked =
        comparison.classifiers.iter().map(|one| standing(Plain, one, &marks(one, comparison)));
    let cheats = comparison.cheats.iter().map(|cheat| standing(Faint, cheat, ""));
    view.gap();
    view.headed_table(
        "<>",
        ["", "accuracy", "95% interval", "errors", precision, recall, speed],
        ranked.chain(cheats),
    );
    if !comparison.cheats.is_empty() {
        view.faint(
            "  ",
            "The \"always\" rows are cheats: they never read a message, yet can win one measure.",
        );
    }
}

fn differences(view: &mut View, comparison: &Ranking, setup: &Setup, detail: Detail) {
    view.heading("Are the differences real?");
    let names: Vec<&String> =
        comparison.classifiers.iter().map(|standing| &standing.name).collect();
    let adjacent =
        |pair: &&Difference| names.windows(2).any(|two| two == [&pair.first, &pair.second]);
    for difference in comparison.differences.iter().filter(|pair| detail.all || adjacent(pair)) {
        view.item("  ", in_words(difference));
    }
    let method = format!(
        "McNemar tests on the messages that only one of the two got right, {}corrected for {} \
         (Holm).{}",
        if setup.similarity.is_some() { "with each family as one piece of evidence, " } else { "" },
        several(comparison.differences.len(), "comparison"),
        if detail.all || names.len() < 3 { "" } else { " --all shows every pair." },
    );
    view.faint("  ", &method);
}

fn further_measures(view: &mut View, comparison: &Ranking, detail: Detail) {
    let is_asked = |measure: &MeasureRow| match measure.key {
        _ if measure.rank == Rank::Absent => false,
        key @ ("f_beta" | "total_cost_ratio") => detail.asks_for(key),
        key => key == "precision_at_prevalence",
    };
    let asked = |one: &Ranked| measures::of(&one.report).into_iter().filter(is_asked).collect_vec();
    let first = asked(&comparison.classifiers[0]);
    if first.is_empty() {
        return;
    }
    let mut heading = row(Faint, [""]);
    heading.1.extend(first.iter().map(|measure| measure.name.clone()));
    let line = |one: &Ranked| {
        let values = asked(one).into_iter().map(|measure| measure.value);
        (Plain, [one.name.clone()].into_iter().chain(values).collect())
    };
    let all = comparison.classifiers.iter().chain(&comparison.cheats);
    view.gap();
    view.table("<>", [heading].into_iter().chain(all.map(line)));
    for MeasureRow { name, meaning, .. } in first {
        view.faint("  ", format!("{name}: {meaning}"));
    }
}

fn standing(
    tone: Tone,
    Ranked { name, messages_per_second, report, .. }: &Ranked,
    marks: &str,
) -> Row {
    let (precision, recall) = match report.positive {
        Some(_) => (report.precision, report.recall),
        None => (report.averages.precision, report.averages.recall),
    };
    let cells = vec![
        format!("{name}{marks}"),
        percent(report.accuracy),
        range(report.intervals["accuracy"]),
        count(errors(report)),
        percent_if_defined(precision),
        percent_if_defined(recall),
        messages_per_second.map(|speed| count(speed as u64)).unwrap_or_default(),
    ];
    (tone, cells)
}

fn in_words(difference: &Difference) -> String {
    let Difference { first, second, corrected_p, .. } = difference;
    let p =
        if *corrected_p < 0.001 { "p < 0.001".to_owned() } else { format!("p = {corrected_p:.3}") };
    let [wins, losses] = difference.messages_right_alone.map(count);
    match &difference.better {
        Some(_) => format!("{first} is really better than {second} ({wins} to {losses}, {p})"),
        None if difference.is_from_few_groups() => format!(
            "{first} against {second} could be chance ({wins} to {losses}, but in only {} of near copies, {p})",
            several(difference.only_first_right + difference.only_second_right, "group")
        ),
        None => format!("{first} against {second} could be chance ({wins} to {losses}, {p})"),
    }
}
