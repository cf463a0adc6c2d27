//! What a careless and a careful team claim and get, both with `linear`.

use std::collections::HashMap;

use spamlab_classifier::{Classifier, Model};
use spamlab_corpus::{Corpus, Label, Message};
use spamlab_evaluator::{Recipe, evaluate_splits, leaky};
use spamlab_random::Random;
use spamlab_splitter::{By, Dataset, Settings, Sizes};

use crate::planting::{Tables, Twin};
use crate::reliance::Reliance;
use crate::{Error, Score};

const FOLDS: usize = 5;
const ID_RANGES: usize = 10;
const WORDS_FOR_A_CELL: usize = 8;

pub(crate) struct Attempts {
    pub(crate) marked: Label,
    pub(crate) settings: Settings,
    pub(crate) seed: u64,
}

impl Attempts {
    /// Learns from every column, and claims its score on a random fifth.
    pub(crate) fn careless(&self, tables: &Tables) -> Result<Score, Error> {
        let mut ids = Vec::from_iter(tables.training.iter().map(|message| &*message.id));
        ids.sort_unstable();
        let spelled = |message: &Message| with_columns(message, &ids);
        let training = self.dataset(tables.training.iter().map(spelled).collect())?;
        let split = training.split(&By::Random, Sizes::default(), self.seed)?;
        let model = Recipe::new(Classifier::Linear).fit(&split.train)?;
        let claimed = leaky::evaluate(&model, &split.test)?.accuracy();
        let twins = tables.twins.iter().flat_map(Twin::rows);
        let rows = Vec::from_iter(tables.sealed.iter().chain(twins).map(spelled));
        Ok(self.score(claimed, &verdicts(&model, &rows), tables))
    }

    /// Takes `tables` without leaks, as if it had removed them. It claims its score over folds.
    /// Also says of each probe whether it was right.
    pub(crate) fn careful(&self, tables: &Tables) -> Result<(Score, Vec<bool>), Error> {
        let (training, recipe) =
            (self.dataset(tables.training.clone())?, Recipe::new(Classifier::Linear));
        let folds = training.folds(&By::Similar, FOLDS, self.seed)?;
        let claimed = evaluate_splits(&recipe, &folds)?.accuracy();
        let model = recipe.fit(&training.train_on_all())?;
        let verdicts = verdicts(&model, &[&tables.sealed[..], &tables.probes].concat());
        let probes = tables.probes.iter().map(|probe| is_right(&verdicts, probe)).collect();
        Ok((self.score(claimed, &verdicts, tables), probes))
    }

    fn score(&self, claimed: f64, verdicts: &HashMap<String, Label>, tables: &Tables) -> Score {
        let right = tables.sealed.iter().filter(|message| is_right(verdicts, message)).count();
        let says_marked = |id: &str| verdicts.get(id).map(|said| *said == self.marked);
        let turned = Reliance::of(&tables.pairs(), says_marked).turned();
        Score::new(Some(claimed), right, tables.sealed.len(), turned)
    }

    fn dataset(&self, messages: Vec<Message>) -> Result<Dataset, Error> {
        Ok(Dataset::new(Corpus::new(messages)?, self.settings))
    }
}

/// By the message's id.
fn verdicts(model: &Model, messages: &[Message]) -> HashMap<String, Label> {
    let said =
        model.classify(messages, None).into_iter().map(|one| model.labels()[one.class].clone());
    messages.iter().map(|message| message.id.clone()).zip(said).collect()
}

fn is_right(verdicts: &HashMap<String, Label>, message: &Message) -> bool {
    verdicts.get(&message.id) == message.label.as_ref()
}

/// Our classifiers read text alone, so the id's range and whether a cell is empty become words.
fn with_columns(message: &Message, sorted_ids: &[&str]) -> Message {
    let rank = sorted_ids.partition_point(|id| **id < *message.id).min(sorted_ids.len() - 1);
    let mut cells = vec![format!("id {}", rank * ID_RANGES / sorted_ids.len())];
    cells.extend(message.columns.iter().map(|cell| format!("empty {}", cell.value.is_empty())));
    let words = String::from_iter(cells.iter().map(|cell| made_up_words(cell)));
    let mut spelled = message.clone();
    spelled.text = words + &message.text;
    spelled
}

/// A cell becomes several words, because a typical pipeline scales a column until it weighs far
/// more than one word.
fn made_up_words(cell: &str) -> String {
    let mut random = Random::new(0, cell);
    (0..WORDS_FOR_A_CELL).map(|_| format!("x{:06x} ", random.below(1 << 24))).collect()
}
