use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use spamlab_classifier::Classifier;
use spamlab_leakage::Lesson;
use spamlab_report::html;

use crate::builtin;
use crate::doubts::warn_if_too_little_to_teach;
use crate::failure::usage;
use crate::flags::{Positive, Seed};
use crate::input::{DatasetFlags, paths, quoted};
use crate::output::html::{Holds, HtmlFile};

/// Write the interactive lesson, as one web page that needs no network
#[derive(Args)]
#[command(after_help = "Examples:
  spamlab workshop -o lesson.html
  spamlab workshop spam=Junk.mbox ham=Inbox.mbox -o lesson.html --redact")]
pub(crate) struct Workshop {
    /// Labelled mail: PATH or LABEL=PATH [default: builtin, the teaching corpus]
    corpus: Vec<OsString>,
    /// The page to write
    #[arg(short, long, value_name = "PAGE.html")]
    output: PathBuf,
    /// Leave the messages' text, words, senders and ids out of the page; labels and paths stay
    #[arg(long)]
    redact: bool,
    /// overlap, jaccard or cosine [default: overlap]
    #[arg(long, value_name = "NAME")]
    classifier: Option<Classifier>,
    #[command(flatten)]
    positive: Positive,
    #[command(flatten)]
    seed: Seed,
    /// Replace an existing output
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    data: DatasetFlags,
}

impl Workshop {
    pub(crate) fn run(self) -> Result<()> {
        let Classifier::Neighbours { measure, k: NonZeroUsize::MIN } =
            self.classifier.unwrap_or_default()
        else {
            return Err(usage(
                "the lesson is about nearest neighbours: choose overlap, jaccard or cosine",
            ));
        };
        let file =
            HtmlFile::claim("-o", &self.output, self.redact, self.force, &paths(&self.corpus))?;
        let dataset = self.data.dataset(&self.corpus)?;
        let lesson = Lesson::of(&dataset, measure, self.positive.label.clone(), self.seed.value)?;
        warn_if_too_little_to_teach(&lesson);
        let corpus = self.typed_corpus();
        let holds = if corpus.is_some() { Holds::Excerpts } else { Holds::Counts };
        file.write(holds, |options| html::workshop(lesson, corpus.as_deref(), options))
    }

    /// The mail, with the flags that say how to read it.
    fn typed_corpus(&self) -> Option<String> {
        let read = &self.data.read;
        let flags = [
            ("--text-column", &read.text_column),
            ("--label-column", &read.label_column),
            ("--encoding", &read.encoding),
        ];
        let mut arguments = self.corpus.clone();
        for (flag, value) in flags {
            arguments.extend(value.iter().flat_map(|value| [flag.into(), value.into()]));
        }
        (!builtin::is_all_of(&self.corpus)).then(|| quoted(&arguments))
    }
}
