//! The rules that a table's cells offer: a column's values, or a cut in the ids.

use std::collections::BTreeMap;

use foldhash::HashSet;
use spamlab_splitter::Dataset;

use super::rule::{FEWEST_MESSAGES, Rule, Tally, ranked};

/// For each column, the best of: its being empty, its values, and a cut in its numbers.
pub(crate) fn columns(dataset: &Dataset) -> Vec<Rule> {
    let all = dataset.all();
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
            let target = Target { dataset, class, sizes: &sizes };
            let filled = ("filled in".to_owned(), cells.iter().map(|&(_, row)| row).collect());
            let ways =
                [Some(filled), target.predictive_values(&cells), target.cut(&cells, End::High)];
            let of = |(condition, rows): (String, Vec<usize>)| {
                target.rule(&rows, format!("the column \"{name}\" {condition}"))
            };
            ways.into_iter().flatten().filter_map(of).collect::<Vec<_>>()
        };
        (0..sizes.len()).flat_map(candidates).reduce(better)
    };
    ranked(columns.into_iter().filter_map(best))
}

/// The best cut in ids that are numbers, as when a table was exported label by label.
pub(crate) fn ids(dataset: &Dataset) -> Vec<Rule> {
    let all = dataset.all();
    let cells = Vec::from_iter(all.examples().map(|example| (&*example.message.id, example.row)));
    let sizes = all.label_counts();
    let candidate = |(class, end)| {
        let target = Target { dataset, class, sizes: &sizes };
        let (condition, rows) = target.cut(&cells, end)?;
        target.rule(&rows, format!("an id {condition}"))
    };
    let ways = [End::Low, End::High]
        .into_iter()
        .flat_map(|end| (0..sizes.len()).map(move |class| (class, end)));
    Vec::from_iter(ways.filter_map(candidate).reduce(better))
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
struct Target<'a> {
    dataset: &'a Dataset,
    class: usize,
    /// How many messages each class has.
    sizes: &'a [usize],
}

impl Target<'_> {
    /// The rule for a `condition` that holds in exactly these `rows`.
    fn rule(&self, rows: &[usize], condition: String) -> Option<Rule> {
        let tally = Tally::of(self.dataset, self.sizes, self.class, rows)?;
        tally.is_shortcut().then_some(Rule { condition, tally })
    }

    /// How much predicting the class for these cells adds to the sum of recall and specificity.
    fn gain<T>(&self, cells: &[(T, usize)]) -> f64 {
        let (own, all) = (self.sizes[self.class], self.dataset.messages().len());
        let of_row = |row: usize| match self.dataset.corpus().classes()[row] == self.class {
            true => 1.0 / own as f64,
            false => -1.0 / (all - own) as f64,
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
        let (mut taken, mut total) = (0, 0.0);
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
