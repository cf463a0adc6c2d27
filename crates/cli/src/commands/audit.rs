use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Args};
use spamlab_corpus::Corpus;
use spamlab_evaluator::Recipe;
use spamlab_leakage::{Audit, Subject};
use spamlab_report::{html, terminal};

use crate::failure::Failure;
use crate::flags::{CORPUS_HELP, ClassifierFlags, Seed};
use crate::input::{self, DatasetFlags, paths, quoted};
use crate::output::html::{Holds, HtmlFlags};
use crate::output::pairs::PairsFile;
use crate::output::{print, print_json};

/// Find the leaks in a corpus, or across a split made by any tool
#[derive(Args)]
#[command(group = ArgGroup::new("source").required(true).args(["corpus", "train"]))]
#[command(override_usage = "spamlab audit [OPTIONS] <CORPUS>...
       spamlab audit [OPTIONS] --train <CORPUS>... --test <CORPUS>...")]
#[command(
    after_help = "Copies across a split end it with status 3, so that it can guard a pipeline.

Examples:
  spamlab audit mail/ --pairs pairs.csv
  spamlab audit --train train.csv --test test.csv"
)]
pub(crate) struct AuditCommand {
    #[arg(help = CORPUS_HELP)]
    corpus: Vec<OsString>,
    /// The training side of a split
    #[arg(long, value_name = "CORPUS", num_args = 1.., requires = "test")]
    train: Vec<OsString>,
    /// The test side of a split
    #[arg(long, value_name = "CORPUS", num_args = 1.., conflicts_with = "corpus")]
    test: Vec<OsString>,
    /// Also write every pair of near copies to this .jsonl or .csv file
    #[arg(long, value_name = "FILE")]
    pairs: Option<PathBuf>,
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
    classifier: ClassifierFlags,
    #[command(flatten)]
    data: DatasetFlags,
}

impl AuditCommand {
    pub(crate) fn run(self) -> Result<()> {
        let arguments = [&self.corpus[..], &self.train, &self.test].concat();
        let pairs = PairsFile::claim(self.pairs.as_deref(), self.force, &paths(&arguments))?;
        let page = self.html.claim(self.force, &paths(&arguments))?;
        let recipe = Recipe::new(self.classifier.chosen()?);
        let (dataset, split);
        let subject = if self.corpus.is_empty() {
            split = self.data.split_of(self.read(&self.train)?, self.read(&self.test)?)?;
            Subject::Split(&split)
        } else {
            dataset = input::dataset(self.read(&self.corpus)?, self.data.settings());
            crate::doubts::warn_if_sides_are_mixed(
                &self.corpus,
                "To check that split, use --train and --test.",
            );
            Subject::Corpus(&dataset)
        };
        let audit = Audit::of(subject, &recipe, self.seed.value, &quoted(&arguments));
        pairs.map_or(Ok(()), |file| file.write(subject))?;
        if let Some(page) = page {
            page.write(Holds::Excerpts, |options| html::audit(&audit, self.seed.value, options))?;
        }
        if self.json {
            print_json(&audit)?
        } else {
            print(&terminal::audit(&audit))?
        }
        match audit.leaked_messages {
            Some(leaked @ 1..) => Err(Failure::Copies(leaked).into()),
            _ => Ok(()),
        }
    }

    /// Headers are always read, to be searched for shortcuts.
    fn read(&self, arguments: &[OsString]) -> Result<Corpus> {
        let mut options = self.data.read.options();
        options.headers = true;
        input::labelled(
            input::announce(input::read(arguments, &options)?, self.data.read.headers),
            arguments,
        )
    }
}
