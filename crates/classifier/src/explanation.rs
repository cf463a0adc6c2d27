//! Why a built-in classifier gave its verdict.

use serde::Serialize;
use spamlab_corpus::{Label, Message};
use spamlab_splitter::{NewMail, Query};

use crate::built_in::Fitted;
use crate::{Model, Predictor};

const MOST_CLUES: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Explanation {
    #[non_exhaustive]
    Neighbours { query_words: usize, neighbours: Vec<Nearest>, tie: Option<Tie>, tied_vote: bool },
    /// The strongest evidence either way. A positive weight speaks for the verdict.
    #[non_exhaustive]
    Clues { against: Label, clues: Vec<Clue> },
    /// The classifier does not look at the message.
    #[non_exhaustive]
    Commonest { share: f64 },
    /// The message has nothing in common with training.
    NoEvidence,
}

/// A stored message that voted.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Nearest {
    pub id: String,
    pub label: Label,
    pub excerpt: String,
    pub similarity: f64,
    /// Its number of distinct words.
    pub words: usize,
    /// Rarest first.
    pub shared_words: Vec<String>,
}

/// Stored messages that were equally similar to the query.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tie {
    pub messages: usize,
    pub labels_differ: bool,
    pub settled_by: TieBreak,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TieBreak {
    FewestWords,
    CommonestLabel,
    ContentHash,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Clue {
    pub word: String,
    pub weight: f64,
}

impl Model {
    /// Explains [`Model::classify`]'s verdict on each message.
    pub fn explain(&self, messages: &[Message]) -> Vec<Explanation> {
        let mail = NewMail::new(messages, &self.seen, None);
        let queries = mail.queries();
        (0..queries.len()).map(|index| self.explain_one(&queries.get(index))).collect()
    }

    fn explain_one(&self, query: &Query) -> Explanation {
        match &self.predictor.fitted {
            Fitted::Neighbours(neighbours) => neighbours.explain(query.words),
            Fitted::Majority(majority) => {
                Explanation::Commonest { share: majority.shares().into_iter().fold(0.0, f64::max) }
            }
            Fitted::Bayes(bayes) => self.clues(query, |verdict, rival| {
                let clue = |&word| {
                    let likelihoods = bayes.log_likelihoods(&[word])?;
                    let word = self.seen.vocabulary().word(word).to_owned();
                    Some(Clue { word, weight: likelihoods[verdict] - likelihoods[rival] })
                };
                query.words.iter().filter_map(clue).collect()
            }),
            Fitted::Linear(linear) => {
                self.clues(query, |verdict, rival| linear.clues(query, verdict, rival))
            }
        }
    }

    /// The strongest of the clues that `weigh` finds between the verdict and its closest rival.
    fn clues(&self, query: &Query, weigh: impl Fn(usize, usize) -> Vec<Clue>) -> Explanation {
        let assessment = self.predictor.assess(query);
        let Some(support) = assessment.support.clone() else { return Explanation::NoEvidence };
        let verdict = self.decision.decide(assessment).class;
        let others = (0..support.len()).filter(|&class| class != verdict);
        let Some(rival) = others.max_by(|&a, &b| support[a].total_cmp(&support[b])) else {
            return Explanation::Commonest { share: 1.0 };
        };
        let mut clues = weigh(verdict, rival);
        clues.sort_by(|a, b| {
            b.weight.abs().total_cmp(&a.weight.abs()).then_with(|| a.word.cmp(&b.word))
        });
        clues.truncate(MOST_CLUES);
        Explanation::Clues { against: self.labels()[rival].clone(), clues }
    }
}
