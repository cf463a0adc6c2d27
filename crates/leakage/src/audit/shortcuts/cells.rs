//! The rules that a table's cells offer: a column's values, or a cut in the ids.

use std::collections::BTreeMap;

use super::rule::{FEWEST_MESSAGES, Rule, rule};
use crate::audit::context::Context;

/// For each column, the best of: its being empty, its values, and a cut in its numbers.
pub(super) fn columns(cx: &Context) -> Vec<Rule> {
    let all = cx.dataset.all();
    let mut columns: BTreeMap<&str, Vec<(&str, usize)>> = BTreeMap::new();
    for example in all.examples() {
        let message = example.message;
        let own = message.columns.iter().map(|column| (&*column.name, column.value.trim()));
        // Senders and dates have findings of their own, so here only their absence counts.
        let known = [
            message.sender.as_ref().map(|_| ("sender", "filled in")),
            message.date.map(|_| ("date", "filled in")),
        ];
        for (name, value) in
            own.chain(known.into_iter().flatten()).filter(|(_, value)| !value.is_empty())
        {
            columns.entry(name).or_default().push((value, example.row));
        }
    }
    let sizes = all.label_counts();
    let best = |(name, mut cells): (&str, Vec<(&str, usize)>)| {
        cells.sort_by_key(|&(value, _)| value);
        let candidates = |class: usize| {
            let of = |(condition, rows): (String, Vec<usize>)| {
                rule_of_rows(cx, &sizes, class, &rows, format!("the column \"{name}\" {condition}"))
            };
            let filled = ("filled in".to_owned(), cells.iter().map(|&(_, row)| row).collect());
            let ways = [
                Some(filled),
                telling_values(cx, &cells, class, &sizes),
                cut(cx, &cells, class, &sizes, End::High),
            ];
            ways.into_iter().flatten().filter_map(of).collect::<Vec<_>>()
        };
        (0..sizes.len()).flat_map(candidates).reduce(better)
    };
    columns.into_iter().filter_map(best).collect()
}

/// The best cut in ids that are numbers, as when a table was exported label by label.
pub(super) fn ids(cx: &Context) -> Vec<Rule> {
    let all = cx.dataset.all();
    let cells = Vec::from_iter(all.examples().map(|example| (&*example.message.id, example.row)));
    let sizes = all.label_counts();
    let candidate = |(class, end)| {
        let (condition, rows) = cut(cx, &cells, class, &sizes, end)?;
        rule_of_rows(cx, &sizes, class, &rows, format!("an id {condition}"))
    };
    let ways = [End::Low, End::High]
        .into_iter()
        .flat_map(|end| (0..sizes.len()).map(move |class| (class, end)));
    Vec::from_iter(ways.filter_map(candidate).reduce(better))
}

fn better(best: Rule, rule: Rule) -> Rule {
    if rule.quality > best.quality { rule } else { best }
}

/// "It is one of `rows`".
fn rule_of_rows(
    cx: &Context,
    sizes: &[usize],
    class: usize,
    rows: &[usize],
    condition: String,
) -> Option<Rule> {
    let hits: Vec<&usize> = rows.iter().filter(|&&row| cx.class(row) == class).collect();
    rule(sizes, class, (rows.len(), hits.len(), **hits.first()?), || condition)
}

/// How much calling a row `class` adds to the sum of recall and specificity.
fn gain(cx: &Context, row: usize, class: usize, sizes: &[usize]) -> f64 {
    match cx.class(row) == class {
        true => 1.0 / sizes[class] as f64,
        false => -1.0 / (cx.dataset.messages().len() - sizes[class]) as f64,
    }
}

/// The common values that lean towards `class`. Rare ones would fit any labels.
fn telling_values(
    cx: &Context,
    cells: &[(&str, usize)],
    class: usize,
    sizes: &[usize],
) -> Option<(String, Vec<usize>)> {
    let leans = |same: &&[(&str, usize)]| {
        same.len() >= FEWEST_MESSAGES
            && same.iter().map(|&(_, row)| gain(cx, row, class, sizes)).sum::<f64>() > 0.0
    };
    let chosen: Vec<_> = cells.chunk_by(|a, b| a.0 == b.0).filter(leans).collect();
    let value: String = chosen.first()?[0].0.chars().take(40).collect();
    let more = if chosen.len() > 1 {
        format!(" or one of {} other values", chosen.len() - 1)
    } else {
        String::new()
    };
    Some((
        format!("set to \"{value}\"{more}"),
        chosen.into_iter().flatten().map(|&(_, row)| row).collect(),
    ))
}

#[derive(Clone, Copy)]
enum End {
    Low,
    High,
}

/// The best cut in a column of numbers, such as an earlier filter's score.
fn cut(
    cx: &Context,
    cells: &[(&str, usize)],
    class: usize,
    sizes: &[usize],
    end: End,
) -> Option<(String, Vec<usize>)> {
    let mut numbers: Vec<(f64, usize)> =
        cells.iter().filter_map(|&(value, row)| Some((value.parse().ok()?, row))).collect();
    let (sign, onwards) = match end {
        End::Low => (1.0, "less"),
        End::High => (-1.0, "more"),
    };
    numbers.sort_by(|a, b| (sign * a.0).total_cmp(&(sign * b.0)));
    let (mut taken, mut total) = (0, 0.0);
    let cuts = numbers.chunk_by(|a, b| a.0 == b.0).map(|same| {
        taken += same.len();
        total += same.iter().map(|&(_, row)| gain(cx, row, class, sizes)).sum::<f64>();
        (taken, total)
    });
    let (taken, _) = cuts.max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some((
        format!("at {} or {onwards}", numbers[taken - 1].0),
        numbers[..taken].iter().map(|&(_, row)| row).collect(),
    ))
}
