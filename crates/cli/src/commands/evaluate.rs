use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Args};
use spamlab::{Access, Copies, Evaluation, Model, Options, Task};

use crate::cli::flags::{
    self, CORPUS_HELP, ClassifierFlags, CutFlags, MeasureFlags, Seed, SplitFlags,
};
use crate::cli::input::{DatasetFlags, paths, sources};
use crate::cli::output::files::Outputs;
use crate::cli::output::html::{Holds, HtmlFlags};
use crate::cli::output::scores::show_report;
use crate::cli::output::tell;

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
    /// Also list the N surest mistakes, each with its evidence
    #[arg(long, value_name = "N")]
    mistakes: Option<usize>,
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

impl Evaluate {
    pub(crate) fn run(self) -> Result<()> {
        let mut inputs = paths(self.corpus.iter().chain(&self.train).chain(&self.test));
        inputs.extend(self.model.clone());
        let mut outputs = Outputs::new(self.force, inputs);
        let file = outputs.table("--predictions", self.predictions.as_deref())?;
        let page = self.html.claim(&mut outputs)?;
        let (evaluation, access) = self.evaluate(&self.options()?)?;
        if let Some((file, format)) = file {
            spamlab::write_verdicts(&evaluation.verdicts(), &file, access, format)?;
        }
        if let Some(page) = page {
            page.write(Holds::Excerpts, access, |page| evaluation.page(page))?;
        }
        show_report(&evaluation, self.measures.detail(), self.mistakes, self.json)
    }

    fn options(&self) -> Result<Options> {
        let Evaluate { split, seed, classifier, cut, measures, data, html, .. } = self;
        let mut options = flags::options(&[split, seed, classifier, cut, measures, data, html])?;
        options.online = self.online;
        options.learning_curve = self.learning_curve;
        options.copies = match (self.drop_leaks, self.allow_leaks) {
            (true, _) => Copies::Drop,
            (_, true) => Copies::Allow,
            _ => Copies::Refuse,
        };
        Ok(options)
    }

    /// With who may read what is made from it.
    fn evaluate(&self, options: &Options) -> spamlab::Result<(Evaluation, Access)> {
        let model = self.model.as_ref().map(|path| Model::open(path, options)).transpose()?;
        let mail = match &model {
            Some(model) => model.read_test(sources(&self.test), options)?,
            None if self.corpus.is_empty() => {
                spamlab::read_split(sources(&self.train), sources(&self.test), options)?
            }
            None => spamlab::read(sources(&self.corpus), options)?,
        };
        tell(&mail.notes(Task::Evaluate));
        Ok(match model {
            // The evidence for its mistakes quotes the mail that it was trained on.
            Some(model) => {
                (model.evaluate(&mail.dataset().test_on_all(), options)?, Access::Private)
            }
            None => (spamlab::evaluate(&mail, options)?, mail.access()),
        })
    }
}
