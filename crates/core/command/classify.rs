//! Labels new mail with a saved model.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::advice::Setting::{Explain, Json, Predictions};
use crate::command::delivery::{
    deliver, deliver_unjudged, is_handed_a_mail, is_handed_a_mail_at_once,
};
use crate::command::failure::usage;
use crate::command::output::{print, print_lines, tell};
use crate::command::run::Invocation;
use crate::report::terminal;
use crate::{Access, Extras, Message, Messages, Model, Source};

/// Standard input is held in memory, where a file is streamed.
const STDIN_MIB: u64 = 512;

pub(super) fn run(mut run: Invocation) -> Result<()> {
    let model: PathBuf = run.one("model").expect("the parser requires it");
    if run.matches.get_flag("filter") {
        return filter(&run, &model);
    }
    // Where the system has such a name, it leads to a file that was redirected to us.
    run.inputs.push("/dev/stdin".into());
    let table = run.claim_table(Predictions)?;
    let model = Model::open(model, &run.options)?;
    let Messages { list: messages, origin, .. } = messages(&run, &model)?;
    let extras = Extras { evidence: run.is_on(Explain), seen: table.is_some() };
    let verdicts = model.verdicts(&messages, extras, &run.options);
    if let Some((file, format)) = table {
        file.write(crate::verdict_table(&verdicts, Access::to(&origin), format))?;
    }
    if run.is_on(Json) {
        return print_lines(verdicts.iter().map(crate::to_json_line));
    }
    let text = verdicts.iter().map(|one| {
        let name =
            terminal::message_name(one.message, verdicts.len() > 1, one.leaked == Some(true));
        terminal::verdict(&name, model.fitted(), &one.prediction, one.explanation.as_ref())
            .to_string()
    });
    print(text.collect::<String>())
}

/// On any failure the mail still comes out whole.
fn filter(run: &Invocation, model: &Path) -> Result<()> {
    let mut input: Box<dyn Read> = match &run.all::<PathBuf>("corpus")[..] {
        [] => Box::new(io::stdin()),
        [path] if path == "-" => Box::new(io::stdin()),
        [path] if path.exists() && !is_handed_a_mail_at_once() => {
            Box::new(File::open(path).with_context(|| path.display().to_string())?)
        }
        [.., stray] if is_handed_a_mail() => {
            deliver_unjudged(io::stdin())?;
            bail!(
                "--filter takes one mail, and got both standard input and the word {stray:?}. Remove one"
            );
        }
        [path] => bail!("there is no file called {path:?}. Name a mail, or pipe one in"),
        _ => return Err(usage("--filter takes one mail")),
    };
    let mut mail = Vec::new();
    let marked = read_up_to_limit(&mut input, &mut mail).and_then(|()| {
        // One mail should not wait for threads to start. This fails if `--threads` has started them.
        let _ = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global();
        let model = Model::open_to_classify(model, &run.options)?;
        Ok(model.filter(&mail, &run.options)?)
    });
    match marked {
        Ok(marked) => deliver(&marked[..]),
        // Its status is 1 whatever the cause, which is all that a delivery agent can use.
        Err(error) => deliver_unjudged(mail.chain(input)).and(Err(anyhow!("{error:#}"))),
    }
}

fn messages(run: &Invocation, model: &Model) -> Result<Messages> {
    if let Some(text) = run.one::<String>("text") {
        let source = Source::from_messages("text", vec![Message::new("text", text)]);
        return Ok(model.read_new([source], &run.options)?);
    }
    let messages = model.read_new(sources(run.sources("corpus"))?, &run.options)?;
    tell(&messages.notes);
    Ok(messages)
}

fn sources(given: Vec<Source>) -> Result<Vec<Source>> {
    let is_sentence = |text: &str| text.contains(' ') && !text.contains(['/', '\\']);
    match &given[..] {
        [only] if only.kind().is_none() && only.path().to_str().is_some_and(is_sentence) => {
            bail!(
                "there is no file called {:?}. To label that text itself, put --text before it",
                only.path()
            )
        }
        [] if io::stdin().is_terminal() => {
            return Err(usage(
                "there is nothing to classify. Give a PATH or --text, or pipe a message in",
            ));
        }
        [] => {}
        [only] if only.to_string() == "-" => {}
        _ => return Ok(given),
    }
    let mut bytes = Vec::new();
    read_up_to_limit(io::stdin(), &mut bytes)?;
    ensure!(!bytes.trim_ascii().is_empty(), "standard input is empty. Pipe a message in");
    Ok(vec![Source::from_bytes("stdin", bytes)])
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
