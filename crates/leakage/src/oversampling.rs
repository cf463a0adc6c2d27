//! Rare labels whose messages were copied to make them commoner.

use foldhash::HashSet;
use itertools::Itertools;
use spamlab_corpus::figures::{count, percent, several};
use spamlab_evaluator::{Code, Warning};
use spamlab_splitter::{Dataset, Split, Unsplit};

use crate::specimen::named;

/// A campaign repeats a few texts very often. Oversampling repeats a good share of all of them.
const LEAST_SHARE_REPEATED: f64 = 0.25;
const FEWEST_REPEATED: usize = 5;
/// How many times as often as a commoner label's texts they must repeat.
const CONTRAST: f64 = 4.0;

/// One or more labels that seem to have been oversampled.
pub struct Oversampling {
    dataset: Dataset,
    pub(crate) classes: Vec<usize>,
    /// By class.
    texts: Vec<Texts>,
}

#[derive(Clone, Copy, Default)]
struct Texts {
    messages: usize,
    distinct: usize,
    /// Distinct texts that are on both sides of the split, or that occur twice if there is no split.
    repeated: usize,
}

impl Oversampling {
    /// In a split, only repeats that cross it count.
    pub fn find(dataset: &Dataset, split: Option<&Split>) -> Option<Oversampling> {
        let texts = texts_by_class(dataset, split);
        // Across a split, only as many copies show as fell on the test side.
        let visible =
            split.map_or(1.0, |split| 2.0 * share(split.test.len(), dataset.size())).min(1.0);
        let is_oversampled = |&class: &usize| {
            texts.iter().any(|other| texts[class].was_copied_to_match(other, visible))
        };
        let classes = (0..texts.len()).filter(is_oversampled).collect_vec();
        (!classes.is_empty()).then(|| Oversampling { dataset: dataset.clone(), classes, texts })
    }

    /// The mail with each text of these labels once, and the warning that says so.
    pub fn undone(&self) -> (Unsplit, Warning) {
        let all = self.dataset.all();
        let repeats = self.repeats_among(all.rows());
        let warning = Code::Oversampling.warning(format!(
            "The {} mail seems to have been oversampled, which would inflate the score. That was undone \
             before splitting: each text was kept once, and {} left out.",
            named(&self.dataset, &self.classes),
            several(repeats.len(), "repeat")
        ));
        (self.dataset.select(|row| !repeats.contains(&row)), warning)
    }

    /// Those of `rows` that are of these labels and repeat an earlier one.
    pub(crate) fn repeats_among(&self, rows: &[usize]) -> HashSet<usize> {
        let mut met = HashSet::default();
        let own = rows
            .iter()
            .map(|&row| self.dataset.example(row))
            .filter(|one| self.classes.contains(&one.class));
        own.filter(|one| !met.insert((one.class, one.hash))).map(|one| one.row).collect()
    }

    /// Whether so many of these `rows` are repeats that they have another mix of labels.
    pub(crate) fn inflates(&self, rows: &[usize]) -> bool {
        let own = rows.iter().filter(|&&row| self.classes.contains(&self.dataset.class(row)));
        self.repeats_among(rows).len() >= FEWEST_REPEATED.max(own.count() / 6)
    }

    /// How many messages these labels have, and how many different texts.
    pub(crate) fn sizes(&self) -> (usize, usize) {
        let own = self.classes.iter().map(|&class| self.texts[class]);
        (own.clone().map(|own| own.messages).sum(), own.map(|own| own.distinct).sum())
    }

    pub(crate) fn describe(&self) -> String {
        let (messages, distinct) = self.sizes();
        format!(
            "The {} {} messages have only {} different texts. With each text counted once, they are {} of the mail, not {}.",
            count(messages),
            named(&self.dataset, &self.classes),
            count(distinct),
            percent(share(distinct, self.texts.iter().map(|one| one.distinct).sum())),
            percent(share(messages, self.dataset.size())),
        )
    }
}

impl Texts {
    /// Its texts are no more than the `other` label's, and repeat far more often. And either 100 of them
    /// make 150 messages, or they make 125 and so just match the other label.
    fn was_copied_to_match(&self, other: &Texts, visible: f64) -> bool {
        let (repeated, growth) =
            (share(self.repeated, self.distinct), share(self.messages, self.distinct));
        let is_much_copied = growth >= 1.5 && repeated >= LEAST_SHARE_REPEATED * visible;
        // Repeats that bring a label to just the size of another are no accident.
        let is_filled_up =
            growth >= 1.25 && 100 * self.messages.abs_diff(other.messages) <= other.messages;
        self.repeated >= FEWEST_REPEATED
            && other.distinct >= self.distinct
            && repeated >= CONTRAST * share(other.repeated, other.distinct)
            && (is_much_copied || is_filled_up)
    }
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

fn texts_by_class(dataset: &Dataset, split: Option<&Split>) -> Vec<Texts> {
    let is_tested = split.map(|split| dataset.is_among(split.test.rows()));
    let mut texts = vec![Texts::default(); dataset.labels().len()];
    let text_of = |row| (dataset.example(row).hash, dataset.class(row));
    // Equal texts of one label are adjacent in a part's order.
    for same in dataset.all().rows().chunk_by(|&a, &b| text_of(a) == text_of(b)) {
        let first = same[0];
        let own = &mut texts[dataset.class(first)];
        own.messages += same.len();
        own.distinct += 1;
        let is_repeat = |&row: &usize| {
            is_tested.as_ref().is_none_or(|is_tested| is_tested(row) != is_tested(first))
        };
        own.repeated += usize::from(same[1..].iter().any(is_repeat));
    }
    texts
}
