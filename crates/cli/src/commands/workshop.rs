use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use spamlab::advice::Setting;
use spamlab::report::html;
use spamlab::{Syntax, Task};

use crate::cli::flags::{self, NeighbourFlag, Positive, Seed};
use crate::cli::input::{self, DatasetFlags, paths};
use crate::cli::output::files::Outputs;
use crate::cli::output::html::{Holds, HtmlFile};
use crate::cli::output::{note, warn};

/// Write the interactive lesson, as one web page that needs no network
#[derive(Args)]
#[command(after_help = "Examples:
  spamlab workshop -o lesson.html
  spamlab workshop spam=Junk.mbox ham=Inbox.mbox -o lesson.html")]
pub(crate) struct Workshop {
    /// Labelled mail: PATH or LABEL=PATH [default: builtin, the teaching corpus]
    corpus: Vec<OsString>,
    /// The page to write
    #[arg(short, long, value_name = "PAGE.html")]
    output: PathBuf,
    /// Leave the messages' text, words, senders, ids and paths out of the page [default for a mailbox]
    #[arg(long)]
    redact: bool,
    /// Quote the mail even if it is from a mail program's own mailbox
    #[arg(long, conflicts_with = "redact")]
    allow_private: bool,
    #[command(flatten)]
    classifier: NeighbourFlag,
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
        let mut options =
            flags::options(&[&self.classifier, &self.positive, &self.seed, &self.data])?;
        options.hide_folder_names = !self.allow_private;
        let mut file = HtmlFile::claim(
            "-o",
            &self.output,
            &mut Outputs::new(self.force, paths(&self.corpus)),
        )?;
        let mail = input::corpus(&self.corpus, Task::Demo, &options)?;
        let is_private = mail.is_mailbox() && !self.allow_private;
        if is_private && !self.redact {
            note(
                "This is a private mailbox, so the page is redacted. To quote its mail, add --allow-private.\n",
            );
        }
        file.redact = self.redact || is_private;
        let lesson = spamlab::lesson(&mail, &options)?;
        lesson.warning().into_iter().for_each(warn);
        // The page adds these two itself, to the commands that take them.
        let mut typed =
            mail.step(Task::Demo).without(Setting::Headers).without(Setting::Similarity);
        if file.redact {
            typed.mail.iter_mut().for_each(|source| *source = html::without_path(source));
        }
        let corpus = (!mail.is_builtin()).then(|| Syntax::SHELL.arguments(&typed));
        let holds = if corpus.is_some() { Holds::Excerpts } else { Holds::Counts };
        file.write(holds, mail.access(), |page| html::workshop(lesson, corpus.as_deref(), page))
    }
}
