//! The jobs that make a split or a model, and use the model.

use serde_json::json;
use spamlab::advice::Setting;
use spamlab::report::terminal;
use spamlab::{Message, Options, Purpose, Source, TableFormat, Task};

use crate::archive::zipped;
use crate::reply::{Outcome, Reply};
use crate::request::Request;
use crate::session::Session;

const MODEL: &str = "mail.model";

/// With a format it is a zip to save. Without one its files stay loose, for another job.
pub(super) fn split(session: &mut Session, request: &Request, options: Options) -> Outcome {
    let mail = session.mail(request, Purpose::Scoring, &options)?;
    let split = spamlab::split(&mail, &options)?;
    let format = request.format.as_deref().and_then(TableFormat::of_extension);
    let (files, summary) = split.files(format.unwrap_or(TableFormat::Jsonl));
    let (folder, mut command) =
        (&request.name, request.writing(&request.command("split"), Setting::Output));
    let files = match format {
        Some(format) => {
            command += &format!(" --format {}", format.extension());
            vec![(format!("{folder}.zip"), zipped(folder, files))]
        }
        None => files
            .into_iter()
            .map(|(name, content)| (format!("{folder}/{name}"), content.into_bytes()))
            .collect(),
    };
    let reply = Reply::new(json!(terminal::split(&summary, folder)), [command]);
    Ok(reply.warning_of(&mail.notes(Task::Split).warnings).with_files(files))
}

pub(super) fn train(session: &mut Session, request: &Request, options: Options) -> Outcome {
    let model = session.model(request, &options)?;
    let reply = Reply::new(json!(terminal::trained(model.fitted(), MODEL)), [training(request)]);
    Ok(reply.warning_of(model.warnings()).with_file(MODEL, model.content().into_bytes()))
}

pub(super) fn classify(session: &mut Session, request: &Request, options: Options) -> Outcome {
    let model = session.model(request, &options)?;
    let typed = Source::from_messages("text", vec![Message::new("text", &request.text)]);
    // The model takes out the texts that it was trained without.
    let messages = model.read_new([typed], &Options::default())?.list;
    let verdict = model.explain(&messages, &options).remove(0);
    let fitted = model.fitted();
    let result = json!({
        "predicted": verdict.predicted,
        "positive": fitted.positive().map(|class| &fitted.labels()[class]),
        "reasons": terminal::verdict_reasons(fitted, &verdict.prediction, verdict.explanation.as_ref()),
    });
    let saved = request.files.first().map(|file| &*file.path);
    let [file, text] =
        [saved.unwrap_or(MODEL), &request.text].map(|word| request.shell().quoted(word));
    let classifying = format!("spamlab classify --model {file} --text {text} --explain");
    Ok(Reply::new(
        result,
        saved.is_none().then(|| training(request)).into_iter().chain([classifying]),
    ))
}

fn training(request: &Request) -> String {
    format!("{} -o {MODEL}", request.command("train"))
}
