//! Why a built-in classifier gave its verdict.

use serde::Serialize;
use spamlab_corpus::Label;

use crate::Assessment;
use crate::decision::Decision;

const MOST_CLUES: usize = 12;

/// The evidence for one verdict.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Explanation {
    /// The training messages that voted.
    Neighbours {
        /// The query's number of distinct words.
        query_words: usize,
        /// Nearest first.
        neighbours: Vec<Nearest>,
        /// The tie for the last place that votes, if there was one.
        tie: Option<Tie>,
        /// Two labels had as many votes, so the nearer neighbour decided.
        tied_vote: bool,
        /// The nearest with the verdict's label, if a threshold chose a label that had no vote.
        #[serde(skip_serializing_if = "Option::is_none")]
        runner_up: Option<Nearest>,
    },
    /// The strongest evidence either way. A positive weight speaks for the verdict.
    Clues {
        /// The verdict's closest rival or, for a mistake, the true label.
        against: Label,
        /// The lean before any word. With the clues and `others`, it sums to the verdict's margin.
        start: f64,
        /// The total weight of the words that are not listed.
        others: f64,
        /// Strongest first.
        clues: Vec<Clue>,
        /// The part of the text that they are from, if it decided the verdict as spam amid padding.
        #[serde(skip_serializing_if = "Option::is_none")]
        stretch: Option<String>,
    },
    /// The classifier does not look at the message.
    Commonest {
        /// The commonest label's share of training.
        share: f64,
    },
    /// The message has nothing in common with training.
    NoEvidence,
}

/// A training message that voted.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Nearest {
    /// The training message's id.
    pub id: String,
    /// The label that it voted for.
    pub label: Label,
    /// The first few words of its text.
    pub excerpt: String,
    /// Its similarity to the query, by the classifier's measure.
    pub similarity: f64,
    /// Its number of distinct words.
    pub words: usize,
    /// Rarest first.
    pub shared_words: Vec<String>,
}

/// Training messages that were equally similar to the query.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tie {
    /// How many were tied.
    pub messages: usize,
    /// Whether the choice among them could change the label.
    pub labels_differ: bool,
    /// The rule that chose.
    pub settled_by: TieBreak,
}

/// The rules that settle a tie between neighbours, in the order they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TieBreak {
    /// The shortest message wins.
    FewestWords,
    /// The label that most of the tied messages have wins.
    CommonestLabel,
    /// A hash of the text decides, so that row order cannot.
    ContentHash,
}

/// A word, and how much it counted.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Clue {
    /// As the tokenizer spells it.
    pub word: String,
    /// Positive for the verdict, negative for its rival.
    pub weight: f64,
}

impl Explanation {
    /// The strongest of the clues that `weigh` finds between the verdict and the `truth`, or else
    /// its closest rival.
    pub(crate) fn of_clues(
        assessment: Assessment,
        decision: &Decision,
        labels: &[Label],
        truth: Option<usize>,
        weigh: impl Fn(usize, usize) -> Vec<Clue>,
        stretch: Option<String>,
    ) -> Explanation {
        let Some(support) = assessment.support.clone() else { return Explanation::NoEvidence };
        let verdict = decision.decide(assessment).class;
        let others = (0..support.len()).filter(|&class| class != verdict);
        let closest = others.max_by(|&a, &b| support[a].total_cmp(&support[b]));
        let Some(rival) = truth.filter(|&truth| truth != verdict).or(closest) else {
            return Explanation::Commonest { share: 1.0 };
        };
        let mut clues = weigh(verdict, rival);
        let total = |clues: &[Clue]| clues.iter().map(|clue| clue.weight).sum::<f64>();
        let of_all_words = total(&clues);
        clues.sort_by(|a, b| {
            b.weight.abs().total_cmp(&a.weight.abs()).then_with(|| a.word.cmp(&b.word))
        });
        // A mistake shows both sides, however weak one of them is.
        let most_on_a_side = if truth.is_some() { MOST_CLUES / 2 } else { MOST_CLUES };
        let mut counts = [0; 2];
        clues.retain(|clue| {
            let count = &mut counts[usize::from(clue.weight > 0.0)];
            *count += 1;
            *count <= most_on_a_side
        });
        clues.truncate(MOST_CLUES);
        let start = support[verdict] - support[rival] - of_all_words;
        let others = of_all_words - total(&clues);
        Explanation::Clues { against: labels[rival].clone(), start, others, clues, stretch }
    }
}
