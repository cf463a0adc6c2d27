//! A rare label whose messages were copied to make it commoner.

use foldhash::HashMap;
use spamlab_advice::{Advice, Setting, Task};
use spamlab_corpus::figures::{count, percent};
use spamlab_splitter::{By, Dataset, Sizes, Split};

use super::context::{Context, if_possible};
use super::finding::{Finding, Topic};

/// A campaign repeats a few texts very often. Oversampling repeats a good share of all of them.
const LEAST_SHARE_REPEATED: f64 = 0.25;
const FEWEST_REPEATED: usize = 5;
/// How many times as often as the other labels' texts they must repeat.
const CONTRAST: f64 = 4.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Texts {
    messages: usize,
    distinct: usize,
    /// Distinct texts that are on both sides of the split, or that occur twice if there is no split.
    repeated: usize,
    example: Option<[usize; 2]>,
}

/// The class that was oversampled, and every class's texts. In a split, repeats must cross it.
pub(super) fn oversampled(dataset: &Dataset, split: Option<&Split>) -> Option<(usize, Vec<Texts>)> {
    let texts = texts_by_class(dataset, split);
    let total = |of: fn(&Texts) -> usize| texts.iter().map(of).sum::<usize>();
    let (repeated, distinct) = (total(|one| one.repeated), total(|one| one.distinct));
    // Across a split, only as many copies show as fell on the test side.
    let tested = split.map_or(1.0, |split| 2.0 * share(split.test.len(), dataset.messages().len()));
    let is_oversampled = |&(class, own): &(usize, &Texts)| {
        let others = share(repeated - own.repeated, distinct - own.distinct);
        let least_share = (LEAST_SHARE_REPEATED * tested.min(1.0)).max(CONTRAST * others);
        let is_as_common = |other: usize| other != class && texts[other].distinct >= own.distinct;
        own.repeated >= FEWEST_REPEATED
            && (0..texts.len()).any(is_as_common)
            && own.messages * 2 >= own.distinct * 3
            && share(own.repeated, own.distinct) >= least_share
    };
    let oversampled = texts.iter().enumerate().filter(is_oversampled);
    let (class, _) = oversampled.max_by_key(|(_, own)| own.messages - own.distinct)?;
    Some((class, texts))
}

pub(super) fn check(cx: &Context) -> Vec<Finding> {
    let Some((class, texts)) = oversampled(cx.dataset, cx.split) else { return Vec::new() };
    let (own, distinct) = (texts[class], texts.iter().map(|one| one.distinct).sum());
    let when = match cx.split {
        Some(_) => "That is what oversampling before the split looks like.",
        None => "That is what oversampling looks like, and any random split will now leak.",
    };
    vec![Finding {
        code: "oversampling",
        kind: cx.severity_of_repeats(),
        topic: Topic::Oversampling,
        title: "A rare label was oversampled",
        count: own.messages - own.distinct,
        message: format!(
            "The {} \"{}\" messages have only {} different texts. With each text counted once, that label is {} of the mail, not {}. {when}",
            count(own.messages),
            cx.dataset.labels()[class],
            count(own.distinct),
            percent(share(own.distinct, distinct)),
            percent(share(own.messages, cx.dataset.messages().len())),
        ),
        quotes_mail: false,
        why: "Copies of one message end up on both sides, and the test set no longer has the real mix of labels. Oversample the training side alone, after splitting.",
        fix: fix(cx),
        price: None,
        examples: Vec::from_iter(own.example.map(|rows| cx.evidence("the same text".into(), rows))),
    }]
}

pub(super) fn fix(cx: &Context) -> Advice {
    let step =
        cx.request.then(Task::Split, [Setting::Output.to("clean"), Setting::DropCopies.on()]);
    let tried = cx.dataset.split_without_copies(&By::Similar, Sizes::default(), cx.seed);
    if_possible("Keep one of each, and split again".into(), step, tried.map(drop))
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

fn texts_by_class(dataset: &Dataset, split: Option<&Split>) -> Vec<Texts> {
    let mut in_test = vec![false; dataset.messages().len()];
    split.iter().flat_map(|split| split.test.rows()).for_each(|&row| in_test[row] = true);
    let mut texts = vec![Texts::default(); dataset.labels().len()];
    let mut firsts: HashMap<(usize, u64), (usize, bool)> = HashMap::default();
    for example in dataset.all().examples() {
        let own = &mut texts[example.class];
        let (first, is_counted) =
            firsts.entry((example.class, example.hash)).or_insert((example.row, false));
        own.messages += 1;
        if *first == example.row {
            own.distinct += 1;
        } else if !*is_counted && (split.is_none() || in_test[*first] != in_test[example.row]) {
            (*is_counted, own.repeated) = (true, own.repeated + 1);
            own.example.get_or_insert([*first, example.row]);
        }
    }
    texts
}
