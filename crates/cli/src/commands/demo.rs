use std::ffi::OsString;
use std::num::NonZeroUsize;

use anyhow::Result;
use clap::Args;
use spamlab_classifier::Classifier;
use spamlab_leakage::Story;
use spamlab_report::terminal;

use crate::builtin;
use crate::failure::usage;
use crate::flags::{Positive, Seed};
use crate::input::{DatasetFlags, quoted};
use crate::output::{print, print_json};

/// The story in a screen or two: 100% on training data, why, then the honest score
#[derive(Args)]
#[command(after_help = "Examples:
  spamlab demo
  spamlab demo spam=Junk.mbox ham=Inbox.mbox")]
pub(crate) struct Demo {
    /// Labelled mail: PATH or LABEL=PATH [default: builtin, the teaching corpus]
    corpus: Vec<OsString>,
    /// overlap, jaccard or cosine [default: overlap]
    #[arg(long, value_name = "NAME")]
    classifier: Option<Classifier>,
    #[command(flatten)]
    positive: Positive,
    #[command(flatten)]
    seed: Seed,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    data: DatasetFlags,
}

impl Demo {
    pub(crate) fn run(self) -> Result<()> {
        let Classifier::Neighbours { measure, k: NonZeroUsize::MIN } =
            self.classifier.unwrap_or_default()
        else {
            return Err(usage(
                "the demo is about nearest neighbours: choose overlap, jaccard or cosine, or run `spamlab compare`",
            ));
        };
        let dataset = self.data.dataset(&self.corpus)?;
        let story = Story::of(&dataset, measure, self.positive.label, self.seed.value)?;
        if self.json {
            return print_json(&story);
        }
        let corpus = (!builtin::is_all_of(&self.corpus)).then(|| quoted(&self.corpus));
        print(&terminal::demo(&story, corpus.as_deref()))
    }
}
