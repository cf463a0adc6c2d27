//! What decided a verdict. The terminal, the report and the lab all show this one view.

use std::cmp::Reverse;

use itertools::Itertools;
use spamlab_classifier::{Clue, Explanation, Nearest, Prediction, Tie, TieBreak};
use spamlab_corpus::{Label, ReadingKind};

use super::view::Tone::*;
use super::view::{View, row};
use crate::figures::{count, named, percent, score, several};
use crate::wording::shortened;

const MOST_WORDS: usize = 30;
pub(super) const EXCERPT_LENGTH: usize = 220;

/// The evidence for the verdict `label`.
pub fn verdict_reasons(
    label: &Label,
    prediction: &Prediction,
    explanation: Option<&Explanation>,
) -> View {
    let mut view = View::default();
    if prediction.is_due_to_threshold() {
        let is = if prediction.score > prediction.threshold { "is" } else { "is not" };
        view.item("  ", format!(
            "The threshold decided this verdict: the evidence leans the other way, but {} {is} above the threshold of {}.",
            score(prediction.score),
            score(prediction.threshold)
        ));
    }
    if let Some(kind) = prediction.reading {
        view.item("  ", reading(kind));
    }
    match explanation {
        Some(Explanation::Neighbours { query_words, neighbours, tie, tied_vote, runner_up }) => {
            neighbours.iter().for_each(|nearest| neighbour(&mut view, nearest, *query_words));
            if neighbours.len() > 1 {
                view.item("  ", tally(neighbours));
            }
            if let Some(tie) = tie {
                view.item("  ", tie_in_words(tie, neighbours.len()));
            }
            if *tied_vote {
                view.item("  ", "The vote was tied, so the nearest among the tied labels decided.");
            }
            if let Some(Nearest { id, label, shared_words, .. }) = runner_up {
                let shared = several(shared_words.len(), "word");
                view.item(
                    "  ",
                    format!("The nearest that is {} is {id}, which shares {shared}.", named(label)),
                );
            }
        }
        Some(Explanation::Clues { against, start, others, clues, stretch }) => {
            if let Some(stretch) = stretch {
                view.item(
                    "  ",
                    "One stretch of it is clearly spam, so the rest was taken for padding:",
                );
                view.faint("    ", shortened(stretch, EXCERPT_LENGTH));
            }
            view.line(Plain, "  The evidence:");
            let line = |tone, name: &str, weight: f64| {
                let side = format!("for {}", named(if weight > 0.0 { label } else { against }));
                row(tone, ["", &shortened(name, 40), &format!("{:.3}", weight.abs()), &side])
            };
            let total = start + others + clues.iter().map(|clue| clue.weight).sum::<f64>();
            let words = clues.iter().map(|Clue { word, weight, .. }| line(Plain, word, *weight));
            let rest = (*others != 0.0).then(|| line(Faint, "(the other words)", *others));
            let rows =
                [line(Faint, "(before any word)", *start)].into_iter().chain(words).chain(rest);
            view.table("<<><", rows.chain([line(Strong, "(in all)", total)]));
        }
        Some(Explanation::Commonest { share, .. }) => {
            let share = percent(*share);
            view.item(
                "  ",
                format!("The message played no part: the commonest label had {share} of training."),
            );
        }
        Some(Explanation::NoEvidence) => {
            view.line(Plain, "  It has nothing in common with training.")
        }
        None => {}
    }
    view
}

/// Why a reading other than the usual one decided.
fn reading(kind: ReadingKind) -> &'static str {
    match kind {
        ReadingKind::AsShown => {
            "One version of this mail decided the margin. Some mail programs show only that version, and it is more like spam than all the parts together."
        }
        ReadingKind::Wrapper => {
            "Left-out text decided the margin. It looks like an earlier filter's report, and it is more like spam than the mail that is attached to it."
        }
        ReadingKind::Everything => {
            "Left-out text decided the margin. The mail is more like spam when its hidden text and its attachments are read too."
        }
    }
}

fn tally(neighbours: &[Nearest]) -> String {
    let labels = neighbours.iter().map(|nearest| &nearest.label);
    let votes = labels.clone().counts();
    let ranked = labels.unique().sorted_by_key(|label| Reverse(votes[label]));
    let ranked = ranked.map(|label| format!("{} for {}", votes[label], named(label))).join(", ");
    format!("The {} nearest neighbours voted: {ranked}.", neighbours.len())
}

fn tie_in_words(tie: &Tie, voters: usize) -> String {
    let place = if voters > 1 { " for the last vote" } else { "" };
    let labels = if tie.labels_differ {
        "with different labels"
    } else {
        "and the choice did not change the label"
    };
    let rule = match tie.settled_by {
        TieBreak::FewestWords => "the fewest words",
        TieBreak::CommonestLabel => "the commonest label among them",
        TieBreak::ContentHash => "a hash of their content",
    };
    format!(
        "Tie{place}: {} training messages were equally similar, {labels}. Settled by {rule}.",
        count(tie.messages)
    )
}

fn neighbour(view: &mut View, nearest: &Nearest, query_words: usize) {
    view.line(Plain, format!("  Nearest neighbour: {} ({})", nearest.id, nearest.label));
    view.faint("    ", &nearest.excerpt);
    let shared = &nearest.shared_words;
    let more = if shared.len() > MOST_WORDS { " …" } else { "" };
    let text = format!(
        "Shares {} of the message's {} (it has {}; similarity {}): {}{more}",
        count(shared.len()),
        several(query_words, "word"),
        count(nearest.words),
        score(nearest.similarity),
        shared[..shared.len().min(MOST_WORDS)].join(" "),
    );
    view.item("    ", &text);
}
