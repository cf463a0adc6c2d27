use std::ffi::OsString;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use spamlab_classifier::{Classifier, Learner};
use spamlab_evaluator::{Comparison, Contender};
use spamlab_report::html::{self, Verdicts};
use spamlab_splitter::By;

use super::evaluate::score_splits;
use crate::flags::{CORPUS_HELP, CutFlags, MeasureFlags, Seed, SplitFlags};
use crate::input::{DatasetFlags, paths};
use crate::output::html::{Holds, HtmlFlags};
use crate::output::scores::{setup_of_splits, show_comparison};

const DEFAULT_FOLDS: u16 = 5;

/// Score all classifiers on the same folds, and test whether the differences are real
#[derive(Args)]
#[command(after_help = "It uses five folds, unless told otherwise.

Examples:
  spamlab compare mail/
  spamlab compare mail/ --by time --test-size 0.2")]
pub(crate) struct Compare {
    #[arg(required = true, help = CORPUS_HELP)]
    corpus: Vec<OsString>,
    #[command(flatten)]
    split: SplitFlags,
    #[command(flatten)]
    seed: Seed,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    html: HtmlFlags,
    /// Replace an existing output
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    cut: CutFlags,
    #[command(flatten)]
    measures: MeasureFlags,
    #[command(flatten)]
    data: DatasetFlags,
}

impl Compare {
    pub(crate) fn run(self) -> Result<()> {
        let page = self.html.claim(self.force, &paths(&self.corpus))?;
        let dataset = self.data.dataset(&self.corpus)?;
        let splits = self.split.splits(&dataset, Some(DEFAULT_FOLDS), self.seed)?;
        let handled: usize = splits.iter().map(|split| split.train.len() + split.test.len()).sum();
        let options = self.measures.options(self.seed);
        let (mut contenders, mut scored) = (Vec::new(), Vec::new());
        for classifier in Classifier::ALL {
            let began = Instant::now();
            let answers = score_splits(
                &self.cut.recipe(classifier, self.seed),
                &splits,
                self.split.by == By::Random,
            )?;
            let seconds = began.elapsed().as_secs_f64().max(1e-9);
            let mut contender = Contender::new(classifier.name(), &answers, &options);
            contender.messages_per_second = Some((handled as f64 / seconds).round());
            contenders.push(contender);
            scored.push((classifier.name(), answers));
        }
        let setup = setup_of_splits(&dataset, &self.split.by, &splits, self.seed);
        let comparison = Comparison::of(contenders, &options)?;
        if let Some(page) = page {
            let verdicts: Vec<_> = scored
                .iter()
                .map(|(name, answers)| (&**name, Verdicts::Answers(answers)))
                .collect();
            page.write(Holds::Excerpts, |options| {
                html::comparison(&comparison, &setup, &verdicts, options)
            })?;
        }
        show_comparison(&comparison, &setup, &self.measures, self.json)
    }
}
