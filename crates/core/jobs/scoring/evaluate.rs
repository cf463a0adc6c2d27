//! Scores a learner on a split of our own, on a given one, or online; or scores a trained model.

use spamlab_classifier::Learner;
use spamlab_evaluator::{Recipe, leaky, learning_curve};
use spamlab_leakage::{Suspects, trained_beforehand};
use spamlab_splitter::{By, Split, Test};

use super::evaluation::{AnyAnswers, Basis};
use super::mistakes::Models;
use super::setup;
use super::splits::{LearnerResults, Splits, to_score};
use crate::door::plan::{Plan, Testing};
use crate::{Copies, Evaluation, Mail, Model, Result};

impl Plan {
    pub(crate) fn evaluate(&self, mail: &Mail) -> Result<Evaluation> {
        match self.testing {
            Testing::Online => self.evaluate_online(mail),
            _ => self.evaluate_on_splits(self.classifier, mail, Models::Refitted),
        }
    }

    pub(crate) fn evaluate_learner(
        &self,
        learner: impl Learner,
        mail: &Mail,
    ) -> Result<Evaluation> {
        self.evaluate_on_splits(learner, mail, |_, _| Models::NotKept)
    }

    pub(crate) fn evaluate_model(&self, model: &Model, test: &Test) -> Result<Evaluation> {
        let model = &model.fitted;
        let scored = to_score(test, model.seen(), self.copies);
        let answers: AnyAnswers = match self.copies {
            Copies::Allow => Box::new(leaky::evaluate(model, &scored)?),
            _ => Box::new(spamlab_evaluator::evaluate(model, &scored)?),
        };
        let mut setup = setup::of_dataset(test.dataset(), self);
        setup.classifier = Some(model.name().to_owned());
        setup.dropped_copies = test.len() - scored.len();
        let suspects = Suspects::among(test.dataset());
        let mut risks = suspects.check(Vec::new());
        risks.add_saved_model(model, &scored);
        let report = risks.report(&answers, &self.measures());
        Ok(Evaluation { setup, report, basis: Basis::Ours(answers, Models::Saved(model.clone())) })
    }

    fn evaluate_on_splits<L: Learner>(
        &self,
        learner: L,
        mail: &Mail,
        models: impl FnOnce(Recipe<L>, Vec<Split>) -> Models,
    ) -> Result<Evaluation> {
        let recipe = self.recipe(learner);
        let splits = Splits::new(mail, self)?;
        let LearnerResults { answers, mut report, .. } = splits.score(&recipe, 0, 1)?;
        if recipe.learner.remembers() {
            report.add_risks(vec![trained_beforehand(report.accuracy)]);
        }
        if self.learning_curve {
            report.learning_curve = learning_curve(&recipe, &splits.list, self.seed)?;
        }
        let mut setup = splits.setup;
        setup.classifier = Some(recipe.learner.name());
        Ok(Evaluation { setup, report, basis: Basis::Ours(answers, models(recipe, splits.list)) })
    }

    fn evaluate_online(&self, mail: &Mail) -> Result<Evaluation> {
        let dataset = mail.dataset();
        let answers =
            leaky::online(dataset, self.classifier, self.positive.as_ref(), self.threshold)?;
        let mut setup = setup::of_dataset(dataset, self);
        setup.classifier = Some(self.classifier.name());
        setup.online = true;
        setup.lacking = dataset.lacking(&By::Time);
        let report = Suspects::among(dataset).check(Vec::new()).report(&answers, &self.measures());
        Ok(Evaluation { setup, report, basis: Basis::Ours(Box::new(answers), Models::NotKept) })
    }
}
