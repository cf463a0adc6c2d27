use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{ArgGroup, Args};
use spamlab_classifier::{Classifier, Learner};
use spamlab_evaluator::{
    Answers, CurveStep, Error, Recipe, evaluate, evaluate_splits, leaky, learning_curve,
};
use spamlab_report::Setup;
use spamlab_report::html::{self, Verdicts};
use spamlab_splitter::{By, Seen, Split, Test};

use crate::flags::{CORPUS_HELP, ClassifierFlags, CutFlags, MeasureFlags, Seed, SplitFlags};
use crate::input::{self, DatasetFlags, paths};
use crate::model::Saved;
use crate::output::html::{Holds, HtmlFlags};
use crate::output::predictions::{PredictionsFile, Verdict};
use crate::output::scores::{setup, setup_of_splits, show_report};

const OWN_SPLIT: [&str; 3] = ["by", "test_size", "folds"];

/// Score a classifier on mail that it has not seen
#[derive(Args)]
#[command(group = ArgGroup::new("source").required(true).args(["corpus", "train", "model"]))]
#[command(override_usage = "spamlab evaluate [OPTIONS] <CORPUS>...
       spamlab evaluate [OPTIONS] --train <CORPUS>... --test <CORPUS>...
       spamlab evaluate [OPTIONS] --model <MODEL> --test <CORPUS>...")]
#[command(after_help = "With a CORPUS it holds out a fifth, unless told otherwise.

Examples:
  spamlab evaluate mail/
  spamlab evaluate mail/ --folds 5 --classifier linear --all
  spamlab evaluate --model mail.model --test split/test.jsonl")]
pub(crate) struct Evaluate {
    #[arg(help = CORPUS_HELP)]
    corpus: Vec<OsString>,
    /// Train on this mail
    #[arg(long, value_name = "CORPUS", num_args = 1.., requires = "test", help_heading = "A given split")]
    train: Vec<OsString>,
    /// Use this saved model
    #[arg(long, requires = "test", help_heading = "A given split")]
    #[arg(conflicts_with_all = ["classifier", "k", "max_false_positive_rate", "similarity", "learning_curve"])]
    model: Option<PathBuf>,
    /// Score on this mail, after checking it for copies of the training mail
    #[arg(long, value_name = "CORPUS", num_args = 1.., help_heading = "A given split")]
    #[arg(conflicts_with = "corpus", conflicts_with_all = OWN_SPLIT)]
    test: Vec<OsString>,
    /// Score only the test messages that have no near copy in training
    #[arg(long, conflicts_with = "corpus", help_heading = "A given split")]
    drop_leaks: bool,
    /// Score all test messages, and mark the result as leaked
    #[arg(long, conflicts_with_all = ["corpus", "drop_leaks"], help_heading = "A given split")]
    allow_leaks: bool,
    #[command(flatten)]
    split: SplitFlags,
    /// In date order, classify each message and then learn it, as a live filter does
    #[arg(long, conflicts_with_all = OWN_SPLIT, help_heading = "Split")]
    #[arg(conflicts_with_all = ["test", "learning_curve", "max_false_positive_rate"])]
    online: bool,
    /// Also show the training and held-out score against training size
    #[arg(long)]
    learning_curve: bool,
    #[command(flatten)]
    seed: Seed,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Also write each verdict to this .jsonl or .csv file
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,
    #[command(flatten)]
    html: HtmlFlags,
    /// Replace an existing output
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    classifier: ClassifierFlags,
    #[command(flatten)]
    cut: CutFlags,
    #[command(flatten)]
    measures: MeasureFlags,
    #[command(flatten)]
    data: DatasetFlags,
}

/// Honest or leaky; its report says which.
pub(super) type Scored = Box<dyn std::ops::Deref<Target = Answers>>;

struct Run {
    answers: Scored,
    setup: Setup,
    curve: Vec<CurveStep>,
}

pub(super) fn score_splits(
    recipe: &Recipe<Classifier>,
    splits: &[Split],
    may_leak: bool,
) -> Result<Scored, Error> {
    Ok(if may_leak {
        Box::new(leaky::evaluate_splits(recipe, splits)?)
    } else {
        Box::new(evaluate_splits(recipe, splits)?)
    })
}

impl Evaluate {
    pub(crate) fn run(self) -> Result<()> {
        let mut inputs = paths(self.corpus.iter().chain(&self.train).chain(&self.test));
        inputs.extend(self.model.clone());
        let predictions = PredictionsFile::claim(self.predictions.as_deref(), self.force, &inputs)?;
        let page = self.html.claim(self.force, &inputs)?;
        let recipe = self.cut.recipe(self.classifier.chosen()?, self.seed);
        let Run { answers, mut setup, curve } = match &self.model {
            Some(model) => self.saved_model(model)?,
            None if self.online => self.online(&recipe)?,
            None if self.corpus.is_empty() => self.given_split(&recipe)?,
            None => self.own_split(&recipe)?,
        };
        setup.classifier.get_or_insert_with(|| recipe.learner.name());
        let mut report = answers.report(&self.measures.options(self.seed));
        report.learning_curve = curve;
        predictions.map_or(Ok(()), |file| file.write(&Verdict::all(&answers)))?;
        if let Some(page) = page {
            let verdicts = Some(Verdicts::Answers(&answers));
            page.write(Holds::Excerpts, |options| {
                html::report(&report, &setup, verdicts, options)
            })?;
        }
        show_report(&report, &setup, &self.measures, self.json)
    }

    fn own_split(&self, recipe: &Recipe<Classifier>) -> Result<Run> {
        let dataset = self.data.dataset(&self.corpus)?;
        crate::doubts::warn_if_sides_are_mixed(
            &self.corpus,
            "To score that split, use --train and --test.",
        );
        let splits = self.split.splits(&dataset, None, self.seed)?;
        let setup = setup_of_splits(&dataset, &self.split.by, &splits, self.seed);
        self.fit_and_score(recipe, &splits, setup, self.split.by == By::Random)
    }

    fn given_split(&self, recipe: &Recipe<Classifier>) -> Result<Run> {
        let mut split = self.data.given_split(&self.train, &self.test)?;
        let mut setup = setup(split.train.dataset(), self.seed);
        setup.split_fingerprint = Some(split.fingerprint());
        split.test = self.to_score(split.test, split.train.seen(), &mut setup);
        self.fit_and_score(recipe, &[split], setup, self.allow_leaks)
    }

    fn fit_and_score(
        &self,
        recipe: &Recipe<Classifier>,
        splits: &[Split],
        setup: Setup,
        may_leak: bool,
    ) -> Result<Run> {
        let answers = score_splits(recipe, splits, may_leak)?;
        let curve = if self.learning_curve {
            learning_curve(recipe, splits, self.seed.value)?
        } else {
            Vec::new()
        };
        Ok(Run { answers, setup, curve })
    }

    fn saved_model(&self, path: &Path) -> Result<Run> {
        let saved = Saved::open(path, self.cut.positive.label.as_ref(), self.cut.threshold)?;
        let messages =
            saved.read(self.data.read.options(), |options| input::read(&self.test, options))?;
        let model = &saved.model;
        let dataset =
            input::dataset(input::labelled(messages, &self.test)?, model.seen().settings());
        let mut setup = setup(&dataset, self.seed);
        setup.classifier = Some(model.name().to_owned());
        let test = self.to_score(dataset.test_on_all(), model.seen(), &mut setup);
        let answers: Scored = if self.allow_leaks {
            Box::new(leaky::evaluate(model, &test)?)
        } else {
            Box::new(evaluate(model, &test)?)
        };
        Ok(Run { answers, setup, curve: Vec::new() })
    }

    fn online(&self, recipe: &Recipe<Classifier>) -> Result<Run> {
        let dataset = self.data.dataset(&self.corpus)?;
        let answers = Box::new(leaky::online(
            &dataset,
            recipe.learner,
            recipe.positive.as_ref(),
            self.cut.threshold,
        )?);
        let mut setup = setup(&dataset, self.seed);
        (setup.online, setup.lacking) = (true, dataset.lacking(&By::Time));
        Ok(Run { answers, setup, curve: Vec::new() })
    }

    /// Applies `--drop-leaks`. If that would leave nothing, the test set stays whole and is refused.
    fn to_score(&self, test: Test, seen: &std::sync::Arc<Seen>, setup: &mut Setup) -> Test {
        match self.drop_leaks.then(|| test.without_copies_in(seen)) {
            Some(clean) if !clean.is_empty() => {
                setup.dropped_copies = test.len() - clean.len();
                clean
            }
            _ => test,
        }
    }
}
