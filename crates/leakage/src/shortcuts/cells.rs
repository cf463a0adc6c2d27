//! The rules that a table's cells offer: a column's values, or a cut in the ids.

use std::collections::BTreeMap;

use foldhash::HashSet;
use itertools::Itertools;
use spamlab_splitter::Dataset;

use super::rule::{FEWEST_MESSAGES, Rule, RuleTally, ranked};

/// For each column, the best of: its being empty, its values, and a cut in its numbers.
pub(crate) fn columns(dataset: &Dataset) -> Vec<Rule> {
    let all = dataset.all();
    let mut columns: BTreeMap<&str, Vec<(&str, usize)>> = BTreeMap::new();
    for example in all.examples() {
        let message = example.message;
        let mut add = |name, value| columns.entry(name).or_default().push((value, example.row));
        for column in message.columns.iter().filter(|column| !column.value.trim().is_empty()) {
            add(&column.name, column.value.trim());
        }
        // Senders and dates have findings of their own, so here only their absence counts.
        if message.sender.is_some() {
            add("sender", "filled in");
        }
        if message.date.is_some() {
            add("date", "filled in");
        }
    }
    let sizes = all.label_counts();
    let best = columns.into_iter().filter_map(|(name, mut cells)| {
        cells.sort_by_key(|&(value, _)| value);
        let mut rules = Vec::new();
        for class in 0..sizes.len() {
            let target = PredictedClass { dataset, class, sizes: &sizes };
            let filled = ("filled in".to_owned(), cells.iter().map(|&(_, row)| row).collect());
            let ways =
                [Some(filled), target.predictive_values(&cells), target.cut(&cells, End::High)];
            for (condition, rows) in ways.into_iter().flatten() {
                rules.extend(target.rule(&rows, format!("the column \"{name}\" {condition}")));
            }
        }
        rules.into_iter().reduce(better)
    });
    ranked(best)
}

/// The best cut in ids that are numbers, as when a table was exported label by label.
pub(crate) fn ids(dataset: &Dataset) -> Vec<Rule> {
    let all = dataset.all();
    let cells = all.examples().map(|example| (&*example.message.id, example.row)).collect_vec();
    let sizes = all.label_counts();
    let candidate = |(end, class)| {
        let target = PredictedClass { dataset, class, sizes: &sizes };
        let (condition, rows) = target.cut(&cells, end)?;
        target.rule(&rows, format!("an id {condition}"))
    };
    let ways = [End::Low, End::High].into_iter().cartesian_product(0..sizes.len());
    ways.filter_map(candidate).reduce(better).into_iter().collect()
}

fn better(best: Rule, rule: Rule) -> Rule {
    if rule.tally.quality() > best.tally.quality() { rule } else { best }
}

#[derive(Clone, Copy)]
enum End {
    Low,
    High,
}

/// The class that a rule is to predict. A cell is a value and its row.
struct PredictedClass<'a> {
    dataset: &'a Dataset,
    class: usize,
    /// How many messages each class has.
    sizes: &'a [usize],
}

impl PredictedClass<'_> {
    /// The rule for a `condition` that holds in exactly these `rows`.
    fn rule(&self, rows: &[usize], condition: String) -> Option<Rule> {
        let tally = RuleTally::of(self.dataset, self.sizes, self.class, rows)?;
        tally.is_shortcut().then_some(Rule { condition, tally })
    }

    /// How much predicting the class for these cells adds to the sum of recall and specificity.
    fn gain<T>(&self, cells: &[(T, usize)]) -> f64 {
        let members = self.sizes[self.class];
        let others = self.dataset.size() - members;
        let of_row = |row| {
            if self.dataset.class(row) == self.class {
                1.0 / members as f64
            } else {
                -1.0 / others as f64
            }
        };
        cells.iter().map(|&(_, row)| of_row(row)).sum()
    }

    /// The common values that predict the class. Rare values would fit any labels by chance, and
    /// so would those that only one message's copies have.
    fn predictive_values(&self, cells: &[(&str, usize)]) -> Option<(String, Vec<usize>)> {
        let groups = |same: &[(&str, usize)]| {
            HashSet::from_iter(same.iter().map(|&(_, row)| self.dataset.groups().of(row))).len()
        };
        let predicts = |same: &&[_]| {
            same.len() >= FEWEST_MESSAGES
                && self.gain(same) > 0.0
                && groups(same) >= FEWEST_MESSAGES
        };
        let chosen: Vec<_> = cells.chunk_by(|a, b| a.0 == b.0).filter(predicts).collect();
        let value: String = chosen.first()?[0].0.chars().take(40).collect();
        let condition = match chosen.len() - 1 {
            0 => format!("set to \"{value}\""),
            more => format!("set to \"{value}\" or one of {more} other values"),
        };
        Some((condition, chosen.into_iter().flatten().map(|&(_, row)| row).collect()))
    }

    /// The best cut in a column of numbers, such as an earlier filter's score.
    fn cut(&self, cells: &[(&str, usize)], end: End) -> Option<(String, Vec<usize>)> {
        let mut numbers: Vec<(f64, usize)> =
            cells.iter().filter_map(|&(value, row)| Some((value.parse().ok()?, row))).collect();
        let (sign, onwards) = match end {
            End::Low => (1.0, "less"),
            End::High => (-1.0, "more"),
        };
        numbers.sort_by(|a, b| (sign * a.0).total_cmp(&(sign * b.0)));
        let mut taken = 0;
        let mut total = 0.0;
        let cuts = numbers.chunk_by(|a, b| a.0 == b.0).map(|same| {
            taken += same.len();
            total += self.gain(same);
            (taken, total)
        });
        let (taken, _) = cuts.max_by(|a, b| a.1.total_cmp(&b.1))?;
        let rows = numbers[..taken].iter().map(|&(_, row)| row).collect();
        Some((format!("at {} or {onwards}", numbers[taken - 1].0), rows))
    }
}
