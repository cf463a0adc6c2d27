//! Labels that a model trained on the rest of the mail disagrees with.

use foldhash::fast::RandomState;
use itertools::Itertools;
use spamlab_classifier::{Classifier, Explanation, Model};
use spamlab_common::{Setting, advice};
use spamlab_corpus::figures::{count, several};
use spamlab_evaluator::Code;
use spamlab_splitter::{By, Split};

use super::context::Context;
use super::finding::{Evidence, Finding, Severity};
use crate::folds::FOLDS;
use crate::specimen::named;
use crate::unsupported::Unsupported;

const MOST_SHOWN: usize = 5;
const MOST_CLUES: usize = 5;
/// With fewer groups of near copies, a label is not learned, and so all of it would be doubted.
const FEWEST_TO_JUDGE: usize = 10;

/// The finding, and each row's doubt: how strongly the other mail suggests another label.
pub(super) fn check(cx: &Context) -> (Finding, Vec<f64>) {
    let checked = doubts(cx);
    let doubted = checked.iter().flat_map(|found| &found.0).filter(|&&doubt| doubt > 0.0).count();
    let message = match &checked {
        Ok((doubts, _)) => format!(
            "The other mail suggests a different label for {} of {}. Some of those are only hard to classify.{}",
            count(doubted),
            several(doubts.len(), "message"),
            too_rare_in_words(cx),
        ),
        Err(Unsupported(reason)) => format!("The labels cannot be checked: {reason}."),
    };
    let (doubts, examples) = checked.unwrap_or_default();
    let found = Finding {
        code: Code::DoubtfulLabels,
        kind: Severity::Note,
        title: "Labels that may be wrong",
        count: doubted,
        message: message.into(),
        why: "A wrong label teaches the wrong thing in training, and in a test set it punishes the right answer.",
        fix: advice![
            "Read the most doubted and correct those that are wrong, but never only because a model says so. ",
            Setting::Rows,
            " writes every message's doubt.",
        ],
        price: None,
        examples,
    };
    (found, doubts)
}

/// Wrong labels mislead the first models too, so the second ones learn only the undoubted mail.
/// No model is trained on a message's near copies: their labels are counted separately, as a `Vote`.
/// Its relatives are trained on, since their labels are evidence too.
/// This method was chosen on labels flipped at random (seeds 0 and 10) in SpamAssassin, Ling-Spam
/// and SMS. `scripts/wrong-labels` tests it with other seeds.
fn doubts(cx: &Context) -> Result<(Vec<f64>, Vec<Evidence>), Unsupported> {
    if cx.dataset.labels().len() < 2 {
        return Err(Unsupported("every message has the same label".into()));
    }
    let (folds, copies) =
        (cx.dataset.quick_folds(&By::Copies, FOLDS, cx.seed)?, votes_of_copies(cx));
    let rare = too_rare(cx);
    let record = |model: &Model, fold: &Split, doubts: &mut [f64]| {
        for (&row, lead) in fold.test.rows().iter().zip(model.leads_of_true_labels(&fold.test)) {
            doubts[row] =
                if rare.contains(&cx.class(row)) { 0.0 } else { copies[row].doubt() - lead };
        }
    };
    let mut first = vec![0.0; copies.len()];
    for fold in &folds {
        record(&Model::fit(&Classifier::Linear, &fold.train), fold, &mut first);
    }
    let (mut doubts, mut shown) = (first.clone(), Vec::new());
    for fold in &folds {
        let trusted = fold.train.only(|row| first[row] <= 0.0);
        // A rare label may be doubted throughout, and must still be learned.
        let trusted = trusted.filter(|mail| !mail.label_counts().contains(&0));
        let model = Model::fit(&Classifier::Linear, trusted.as_ref().unwrap_or(&fold.train));
        record(&model, fold, &mut doubts);
        let rows = most_doubted(fold.test.rows().to_vec(), |&row| doubts[row]);
        shown.extend(
            rows.into_iter().map(|row| (doubts[row], reasons(cx, &model, row, copies[row]))),
        );
    }
    let examples = most_doubted(shown, |one| one.0).into_iter().map(|one| one.1).collect();
    Ok((doubts, examples))
}

/// The classes that are too rare to judge.
fn too_rare(cx: &Context) -> Vec<usize> {
    let groups = cx.groups_per_class(&cx.dataset.all());
    groups.into_iter().positions(|count| count < FEWEST_TO_JUDGE).collect()
}

fn too_rare_in_words(cx: &Context) -> String {
    match &too_rare(cx)[..] {
        [] => String::new(),
        rare => format!(" Too rare to judge: {}.", named(cx.dataset, rare)),
    }
}

/// How many near copies of a message have its label, and how many another.
#[derive(Clone, Copy)]
struct Vote {
    same: usize,
    other: usize,
}

impl Vote {
    /// Between -1 and 1, as a model's lead mostly is.
    fn doubt(self) -> f64 {
        (self.other as f64 - self.same as f64) / (self.other + self.same + 1) as f64
    }
}

fn votes_of_copies(cx: &Context) -> Vec<Vote> {
    let (groups, rows) = (cx.dataset.groups(), 0..cx.dataset.size());
    let kind = |row| (groups.of(row), cx.class(row));
    let alike = rows.clone().counts_by_with_hasher(kind, RandomState::default());
    let vote =
        |row| Vote { same: alike[&kind(row)] - 1, other: groups.size_of(row) - alike[&kind(row)] };
    rows.map(vote).collect()
}

fn most_doubted<T>(mut all: Vec<T>, doubt: impl Fn(&T) -> f64) -> Vec<T> {
    all.retain(|one| doubt(one) > 0.0);
    all.sort_by(|a, b| doubt(b).total_cmp(&doubt(a)));
    all.truncate(MOST_SHOWN);
    all
}

fn reasons(cx: &Context, model: &Model, row: usize, Vote { same, other }: Vote) -> Evidence {
    let message = &cx.dataset.messages()[row..=row];
    let (label, verdict) = (cx.class(row), model.classify(message, None)[0].class);
    let mut reasons = Vec::new();
    if let [Explanation::Clues { clues, .. }] = &model.explain(message)[..]
        && verdict != label
    {
        let words = clues.iter().filter(|clue| clue.weight > 0.0).take(MOST_CLUES);
        let words = words.map(|clue| &*clue.word).join(", ");
        let by = if words.is_empty() { "" } else { " by the words " };
        reasons.push(format!("it reads as \"{}\"{by}{words}", model.labels()[verdict]));
    }
    if other > 0 {
        reasons.push(format!("of its near copies, {other} of {} have another label", same + other));
    }
    let detail = format!("labelled \"{}\", but {}", model.labels()[label], reasons.join("; "));
    cx.evidence(detail, [row])
}
