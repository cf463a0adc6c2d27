//! What a careless and a careful team claim and get, both with `linear`.

use std::collections::HashMap;

use spamlab_classifier::{Classifier, Model, Predictor, Repeated};
use spamlab_corpus::{Corpus, Label, Message};
use spamlab_evaluator::{Recipe, evaluate_splits, leaky};
use spamlab_splitter::{By, Dataset, Settings, Sizes};

use crate::planting::{Tables, Twin};
use crate::reliance::Reliance;
use crate::{Columns, Error, Score};

const FOLDS: usize = 5;

pub(crate) struct Attempts {
    pub(crate) marked: Label,
    pub(crate) settings: Settings,
    pub(crate) seed: u64,
}

impl Attempts {
    /// Learns from the text, the id and any planted column, and claims its score on a random fifth.
    pub(crate) fn careless(&self, tables: &Tables) -> Result<Score, Error> {
        let planted = tables.training[0].columns.iter().map(|column| column.name.to_string());
        let names = Vec::from_iter([Columns::ID.to_owned()].into_iter().chain(planted));
        let columns = Columns::new(names, &tables.training);
        let spelled = |message: &Message| columns.added_to(message);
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
        let recipe = recipe.with(Repeated::new(recipe.learner, &training));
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
fn verdicts(model: &Model<impl Predictor>, messages: &[Message]) -> HashMap<String, Label> {
    let said =
        model.classify(messages, None).into_iter().map(|one| model.labels()[one.class].clone());
    messages.iter().map(|message| message.id.clone()).zip(said).collect()
}

fn is_right(verdicts: &HashMap<String, Label>, message: &Message) -> bool {
    verdicts.get(&message.id) == message.label.as_ref()
}
