use spamlab_evaluator::{Comparison, Difference, Standing};

use super::page::{FAINT, PLAIN, Page, Row, row};
use super::setup;
use crate::Setup;
use crate::figures::{count, percent, percent_if_defined, range, several};

/// With `all_pairs`, every pair's test is put in words; otherwise the leader's and the runner-up's.
pub fn comparison(comparison: &Comparison, setup: &Setup, all_pairs: bool) -> String {
    let Some(leader) = comparison.classifiers.first() else { return String::new() };
    let mut page = Page::default();
    setup::header(
        &mut page,
        &several(comparison.classifiers.len(), "classifier"),
        &leader.report,
        setup,
    );

    let [precision, recall] = if leader.report.positive.is_some() {
        ["precision", "recall"]
    } else {
        ["macro prec.", "macro recall"]
    };
    let speed = if leader.messages_per_second.is_some() { "messages/s" } else { "" };
    let mut rows =
        vec![row(FAINT, ["", "accuracy", "95% interval", "errors", precision, recall, speed])];
    rows.extend(comparison.classifiers.iter().map(standing));
    rows.extend(comparison.cheats.iter().map(|cheat| (FAINT, standing(cheat).1)));
    page.gap();
    page.table("<>", &rows);
    if !comparison.cheats.is_empty() {
        page.wrapped(
            FAINT,
            "  ",
            "The \"always\" rows are cheats: they never read a message, yet can win one measure.",
        );
    }

    page.heading("Are the differences real?");
    let names: Vec<&String> =
        comparison.classifiers.iter().map(|standing| &standing.name).collect();
    let adjacent =
        |pair: &&Difference| names.windows(2).any(|two| two == [&pair.first, &pair.second]);
    for difference in comparison.differences.iter().filter(|pair| all_pairs || adjacent(pair)) {
        page.wrapped(PLAIN, "  ", &in_words(difference));
    }
    let method = format!(
        "Exact McNemar tests on the messages that only one of the two got right, {}corrected for {} \
         (Holm).{}",
        if setup.similarity.is_some() { "with near copies counted once, " } else { "" },
        several(comparison.differences.len(), "comparison"),
        if all_pairs || names.len() < 3 { "" } else { " --all shows every pair." },
    );
    page.wrapped(FAINT, "  ", &method);
    setup::footer(&mut page, &leader.report, setup);
    page.finish()
}

fn standing(Standing { name, messages_per_second, report, .. }: &Standing) -> Row {
    let (precision, recall) = match report.positive {
        Some(_) => (report.precision, report.recall),
        None => (report.averages.precision, report.averages.recall),
    };
    let right: u64 = report.matrix.iter().enumerate().map(|(class, row)| row[class]).sum();
    let cells = [
        name.clone(),
        percent(report.accuracy),
        range(report.intervals["accuracy"]),
        count(report.messages - right),
        percent_if_defined(precision),
        percent_if_defined(recall),
        messages_per_second.map(|speed| count(speed as u64)).unwrap_or_default(),
    ];
    (PLAIN, cells.to_vec())
}

fn in_words(difference: &Difference) -> String {
    let Difference {
        first,
        second,
        only_first_right: wins,
        only_second_right: losses,
        corrected_p,
        ..
    } = difference;
    let p =
        if *corrected_p < 0.001 { "p < 0.001".to_owned() } else { format!("p = {corrected_p:.3}") };
    let (wins, losses) = (count(wins), count(losses));
    match &difference.better {
        Some(better) if better == first => {
            format!("{first} is really better than {second} ({wins} to {losses}, {p})")
        }
        Some(_) => format!(
            "{second} is really better than {first}, near copies counted once ({losses} to {wins}, {p})"
        ),
        None => format!("{first} against {second} could be chance ({wins} to {losses}, {p})"),
    }
}
