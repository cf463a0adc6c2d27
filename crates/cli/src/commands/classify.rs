use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use spamlab::report::terminal;
use spamlab::{Access, Message, Messages, Model, Options, Source};

use crate::cli::delivery::{deliver, deliver_unjudged, is_handed_a_mail};
use crate::cli::failure::usage;
use crate::cli::flags::{self, Positive, finite};
use crate::cli::input::{ReadFlags, paths, sources};
use crate::cli::output::files::Outputs;
use crate::cli::output::{print, print_lines, tell};

/// Standard input is held in memory, where a file is streamed.
const STDIN_MIB: u64 = 512;

/// Label new mail with a saved model
#[derive(Args)]
#[command(
    after_help = "Prints the verdict, the score and the id of each message, and with several their subjects.

Examples:
  spamlab classify --model mail.model --text 'You have won a prize' --explain
  spamlab classify --model mail.model < new.eml
  spamlab classify --model mail.model Inbox.mbox --json
  spamlab classify --model mail.model --filter < new.eml > marked.eml"
)]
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
    /// Take exactly one mail, and print it with the verdict in an X-Spamlab header
    #[arg(long, conflicts_with_all = ["text", "explain", "json", "predictions"])]
    filter: bool,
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
        if self.filter {
            return self.filter();
        }
        let options = self.options()?;
        // Where the system has such a name, it leads to a file that was redirected to us.
        let inputs = [paths(&self.mail), vec![self.model.clone(), "/dev/stdin".into()]].concat();
        let file =
            Outputs::new(self.force, inputs).table("--predictions", self.predictions.as_deref())?;
        let model = Model::open(&self.model, &options)?;
        let Messages { list: messages, origin, .. } = self.messages(&model, &options)?;
        let verdicts = match self.explain {
            true => model.explain(&messages, &options),
            false => model.classify(&messages, &options),
        };
        if let Some((file, format)) = file {
            spamlab::write_verdicts(&verdicts, &file, Access::to(&origin), format)?;
        }
        if self.json {
            return print_lines(verdicts.iter().map(spamlab::to_json_line));
        }
        let text = verdicts.iter().map(|one| {
            let name =
                terminal::message_name(one.message, verdicts.len() > 1, one.leaked == Some(true));
            terminal::verdict(&name, model.fitted(), &one.prediction, one.explanation.as_ref())
        });
        print(&text.collect::<String>())
    }

    fn options(&self) -> Result<Options> {
        let mut options = flags::options(&[&self.positive, &self.read])?;
        options.threshold = self.threshold;
        options.mark_seen = self.predictions.is_some();
        Ok(options)
    }

    /// On any failure the mail still comes out whole.
    fn filter(&self) -> Result<()> {
        let mut input: Box<dyn Read> = match &self.mail[..] {
            [] => Box::new(io::stdin()),
            [path] if path == "-" => Box::new(io::stdin()),
            [.., stray] if is_handed_a_mail() => {
                deliver_unjudged(io::stdin())?;
                bail!(
                    "--filter takes one mail, and got both standard input and the word {stray:?}. Remove one"
                );
            }
            [path] => Box::new(File::open(path).with_context(|| path.display().to_string())?),
            _ => return Err(usage("--filter takes one mail")),
        };
        let mut mail = Vec::new();
        let marked = read_up_to_limit(&mut input, &mut mail)
            .and_then(|()| Ok(Model::filter_once(&self.model, &mail, &self.options()?)?));
        match marked {
            Ok(marked) => deliver(&marked[..]),
            // Its status is 1 whatever the cause, which is all that a delivery agent can use.
            Err(error) => deliver_unjudged(mail.chain(input)).and(Err(anyhow!("{error:#}"))),
        }
    }

    fn messages(&self, model: &Model, options: &Options) -> Result<Messages> {
        if let Some(text) = &self.text {
            return Ok(model.read_new(
                [Source::from_messages("text", vec![Message::new("text", text)])],
                options,
            )?);
        }
        let messages = model.read_new(self.sources()?, options)?;
        tell(&messages.notes);
        Ok(messages)
    }

    fn sources(&self) -> Result<Vec<Source>> {
        if let [path] = &paths(&self.mail)[..]
            && !path.exists()
            && path.to_str().is_some_and(|text| text.contains(' ') && !text.contains(['/', '\\']))
        {
            bail!(
                "there is no file called {path:?}. To label that text itself, put --text before it"
            );
        }
        if !self.mail.is_empty() && self.mail != ["-"] {
            return Ok(sources(&self.mail));
        }
        if io::stdin().is_terminal() && self.mail.is_empty() {
            return Err(usage(
                "there is nothing to classify. Give a PATH or --text, or pipe a message in",
            ));
        }
        let mut bytes = Vec::new();
        read_up_to_limit(io::stdin(), &mut bytes)?;
        ensure!(!bytes.trim_ascii().is_empty(), "standard input is empty. Pipe a message in");
        Ok(vec![Source::from_bytes("stdin", bytes)])
    }
}

fn read_up_to_limit(input: impl Read, bytes: &mut Vec<u8>) -> Result<()> {
    let mut input = input.take(STDIN_MIB << 20);
    input.read_to_end(bytes).context("cannot read standard input")?;
    ensure!(
        input.limit() > 0,
        "standard input is larger than the limit of {STDIN_MIB} MiB. Give it as a PATH"
    );
    Ok(())
}
