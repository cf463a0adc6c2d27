//! What a careless and a careful team claim and get, both with `linear`.

use spamlab_classifier::{Classifier, Model, Predictor, Repeated};
use spamlab_corpus::Message;
use spamlab_evaluator::{Recipe, evaluate_splits, leaky};
use spamlab_splitter::{By, Sizes};

use crate::planting::{Planter, Tables};
use crate::reliance::Reliance;
use crate::verdicts::LabelsById;
use crate::{Columns, Error, Score};

const FOLDS: usize = 5;

impl Planter {
    /// Learns from the text, the id and any planted column, and claims its score on a random fifth.
    pub(crate) fn careless(&self, tables: &Tables) -> Result<Score, Error> {
        let planted = tables.training[0].columns.iter().map(|column| column.name.to_string());
        let names = [Columns::ID.to_owned()].into_iter().chain(planted).collect();
        let columns = Columns::new(names, &tables.training);
        let spelled = |message: &Message| columns.added_to(message);
        let training = self.dataset(tables.training.iter().map(spelled).collect())?;
        let split = training.split(&By::Random, Sizes::default(), self.seed)?;
        let model = Model::fit(&Classifier::Linear, &split.train);
        let claimed = leaky::evaluate(&model, &split.test)?.accuracy();

        let rows: Vec<_> = tables.sealed.iter().chain(tables.twin_rows()).map(spelled).collect();
        Ok(self.score(claimed, &verdicts(&model, &rows), tables))
    }

    /// Takes `tables` without leaks, as if it had removed them. It claims its score over folds.
    /// Also says of each probe whether it was right.
    pub(crate) fn careful(&self, tables: &Tables) -> Result<(Score, Vec<bool>), Error> {
        let training = self.dataset(tables.training.clone())?;
        let recipe = Recipe::new(Repeated::new(Classifier::Linear, &training));
        let folds = training.folds(&By::Similar, FOLDS, self.seed)?;
        let claimed = evaluate_splits(&recipe, &folds)?.accuracy();
        let model = recipe.fit(&training.train_on_all())?;
        let rows = [&tables.sealed[..], &tables.probes].concat();
        let verdicts = verdicts(&model, &rows);
        let probes = tables.probes.iter().map(|probe| is_right(&verdicts, probe)).collect();
        Ok((self.score(claimed, &verdicts, tables), probes))
    }

    fn score(&self, claimed: f64, verdicts: &LabelsById, tables: &Tables) -> Score {
        let right = tables.sealed.iter().filter(|message| is_right(verdicts, message)).count();
        let turned = Reliance::of(&tables.pairs(), verdicts, &self.marked).turned();
        Score::new(Some(claimed), right, tables.sealed.len(), turned)
    }
}

fn verdicts<'a>(model: &'a Model<impl Predictor>, messages: &'a [Message]) -> LabelsById<'a> {
    let said = messages.iter().zip(model.classify(messages, None));
    said.map(|(message, verdict)| (&*message.id, &model.labels()[verdict.class])).collect()
}

fn is_right(verdicts: &LabelsById, message: &Message) -> bool {
    verdicts.get(&*message.id).copied() == message.label.as_ref()
}
