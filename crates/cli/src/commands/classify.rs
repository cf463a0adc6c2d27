use std::ffi::OsString;
use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use spamlab_corpus::Message;
use spamlab_report::terminal;

use crate::failure::usage;
use crate::flags::{Positive, finite};
use crate::input::{self, ReadFlags, paths};
use crate::model::Saved;
use crate::output::predictions::{PredictionsFile, Verdict};
use crate::output::{print, print_lines, progress};

/// Standard input is held in memory, where a file is streamed.
const STDIN_MIB: u64 = 512;

/// Label new mail with a saved model
#[derive(Args)]
#[command(after_help = "Prints the verdict, the score and the id of each message.

Examples:
  spamlab classify --model mail.model --text 'You have won a prize' --explain
  spamlab classify --model mail.model < new.eml
  spamlab classify --model mail.model Inbox.mbox --json")]
pub(crate) struct Classify {
    /// Mail to label [default: standard input]
    #[arg(value_name = "PATH")]
    mail: Vec<OsString>,
    /// A model saved by `spamlab train`
    #[arg(long)]
    model: PathBuf,
    /// Label this text instead
    #[arg(long, conflicts_with = "mail", allow_hyphen_values = true)]
    text: Option<String>,
    /// Show the evidence for each verdict
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    positive: Positive,
    /// Say positive when the score exceeds this [default: the model's own]
    #[arg(long, value_name = "SCORE", allow_negative_numbers = true, value_parser = finite)]
    threshold: Option<f64>,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
    /// Also write each verdict to this .jsonl or .csv file
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,
    /// Replace an existing output
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    read: ReadFlags,
}

impl Classify {
    pub(crate) fn run(self) -> Result<()> {
        // Where the system has such a name, it leads to a file that was redirected to us.
        let inputs = [paths(&self.mail), vec![self.model.clone(), "/dev/stdin".into()]].concat();
        let file = PredictionsFile::claim(self.predictions.as_deref(), self.force, &inputs)?;
        let saved = Saved::open(&self.model, self.positive.label.as_ref(), self.threshold)?;
        let (model, messages) = (&saved.model, self.messages(&saved)?);
        let predictions = model.classify(&messages, Some(&*progress::bar()));
        let explanations = if self.explain { model.explain(&messages) } else { Vec::new() };

        let verdict = |index: usize| {
            let mut verdict = Verdict::new(&messages[index], model.labels(), &predictions[index]);
            verdict.explanation = explanations.get(index);
            verdict
        };
        let verdicts: Vec<Verdict> = (0..messages.len()).map(verdict).collect();
        file.map_or(Ok(()), |file| file.write(&verdicts))?;
        if self.json {
            return print_lines(verdicts.iter().map(Verdict::json));
        }
        let text = predictions.iter().enumerate().map(|(index, prediction)| {
            terminal::verdict(&messages[index].id, model, prediction, explanations.get(index))
        });
        print(&text.collect::<String>())
    }

    fn messages(&self, saved: &Saved) -> Result<Vec<Message>> {
        if let Some(text) = &self.text {
            return Ok(vec![Message::new("text", text)]);
        }
        if let [path] = &paths(&self.mail)[..]
            && !path.exists()
            && path.to_str().is_some_and(|text| text.contains(' ') && !text.contains(['/', '\\']))
        {
            bail!(
                "there is no file called {path:?}. To label that text itself, put --text before it"
            );
        }
        if !self.mail.is_empty() && self.mail != ["-"] {
            return saved.read(self.read.unlabelled(), |options| input::read(&self.mail, options));
        }
        if io::stdin().is_terminal() && self.mail.is_empty() {
            return Err(usage(
                "there is nothing to classify. Give a PATH or --text, or pipe a message in",
            ));
        }
        let mut bytes = Vec::new();
        let mut stdin = io::stdin().take(STDIN_MIB << 20);
        stdin.read_to_end(&mut bytes).context("cannot read standard input")?;
        ensure!(
            stdin.limit() > 0,
            "standard input is larger than the limit of {STDIN_MIB} MiB. Give it as a PATH"
        );
        saved.read(self.read.unlabelled(), |options| {
            spamlab_ingest::read_bytes("stdin", &bytes, options)
        })
    }
}
