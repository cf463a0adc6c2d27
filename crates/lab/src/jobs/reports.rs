//! The jobs that look at mail and score it.

use serde_json::{Map, Value, json};
use spamlab::advice::{Choice, Setting, Takes};
use spamlab::report::html::{self, PageSettings, ReportPage};
use spamlab::report::terminal;
use spamlab::{Advice, Evaluation, Notes, Options, Purpose, Syntax, TableFormat, Task};

use crate::reply::{Outcome, Reply};
use crate::request::Request;
use crate::session::Session;

pub(super) fn inspect(session: &mut Session, request: &Request, options: Options) -> Outcome {
    let messages = spamlab::inspect(session.sources(&request.mail), &options)?;
    let inspection = messages.inspection();
    let account = &inspection.account;
    let result = json!({
        "inspection": inspection,
        "columns": account.columns,
        "is_mailbox": account.is_mailbox,
    });
    Ok(Reply::new(result, [request.command("inspect")]).warning_of(&messages.notes.warnings))
}

/// The columns of a table that could not be read as it is, so that the user can choose among them.
pub(super) fn columns(session: &mut Session, request: &Request, mut options: Options) -> Outcome {
    (options.text_column, options.label_column) = (Some("1".into()), None);
    let mut columns = Vec::new();
    for source in session.sources(&request.mail) {
        let read = spamlab::read_unlabelled([source.labelled("any")], &options);
        columns.extend(read.into_iter().flat_map(|mut read| read.notes.readings.remove(0).columns));
    }
    Ok(Reply::new(json!(columns), []))
}

pub(super) fn demo(session: &mut Session, request: &Request, options: Options) -> Outcome {
    let mail = session.mail(request, Purpose::Scoring, &options)?;
    let story = spamlab::demo(&mail, &options)?;
    let result = json!({ "story": story, "reasons": terminal::demo_reasons(&story) });
    Ok(Reply::new(result, [request.command("demo")]).warning_of(&mail.notes(Task::Demo).warnings))
}

pub(super) fn evaluate(session: &mut Session, request: &Request, options: Options) -> Outcome {
    let mail = session.mail(request, Purpose::Scoring, &options)?;
    let evaluation = spamlab::evaluate(&mail, &options)?;
    let reply = scores(request, "evaluate", &mail.notes(Task::Evaluate), &evaluation);
    let verdicts = evaluation.verdicts();
    let table = spamlab::verdict_table(&verdicts, mail.access(), TableFormat::Csv);
    Ok(reply.with_file("predictions.csv", table.into_bytes()))
}

pub(super) fn score(session: &mut Session, request: &Request, options: Options) -> Outcome {
    let mail = session.mail(request, Purpose::Scoring, &options)?;
    let predictions =
        spamlab::read_predictions_on(session.source(&request.files[0]), &mail, &options)?;
    let mut notes = mail.notes(Task::Evaluate);
    notes.warnings.extend(predictions.notes.warnings.clone());
    let name = format!("score {}", request.arguments(&request.files, Vec::new()));
    Ok(scores(request, &name, &notes, &spamlab::score(predictions, &options)?))
}

pub(super) fn audit(session: &mut Session, request: &Request, options: Options) -> Outcome {
    let mail = session.mail(request, Purpose::Auditing, &options)?;
    let audit = spamlab::audit(&mail, &options)?;
    let fixes = audit.findings.iter().map(|finding| fix(&finding.fix)).collect();
    let page = |settings: &PageSettings| html::audit(&audit, options.seed, settings);
    Ok(report(request, "audit", &mail.notes(Task::Audit), page, fixes))
}

pub(super) fn leaks(session: &mut Session, request: &Request, options: Options) -> Outcome {
    let mail = session.mail(request, Purpose::Scoring, &options)?;
    let only = request.choice(Setting::Only).and_then(|choice| choice.value);
    let leaks = spamlab::leaks(&mail, only.as_deref(), &options)?;
    let page = |settings: &PageSettings| html::leaks(&leaks, settings);
    Ok(report(request, "leaks", &mail.notes(Task::Leaks), page, Vec::new()))
}

fn scores(request: &Request, subcommand: &str, notes: &Notes, evaluation: &Evaluation) -> Reply {
    let fixes = evaluation.report.risks.iter().map(|risk| fix(&risk.fix)).collect();
    report(request, subcommand, notes, |settings| evaluation.report_page(settings), fixes)
}

/// A page to draw or, if the request names a file, to save. `fixes` has one for each finding or risk.
fn report(
    request: &Request,
    subcommand: &str,
    notes: &Notes,
    page: impl FnOnce(&PageSettings) -> ReportPage,
    fixes: Vec<Value>,
) -> Reply {
    let command = request.command(subcommand);
    let settings = request.page_settings(&command, Setting::Html, notes);
    if !request.name.is_empty() {
        let reply = Reply::new(Value::Null, [request.writing(&command, Setting::Html)]);
        return reply.with_file(&request.name, page(&settings).html());
    }
    Syntax::Lab.use_on_this_thread();
    let result = json!({ "page": page(&settings), "fixes": fixes });
    Syntax::SHELL.use_on_this_thread();
    Reply::new(result, [command]).warning_of(&notes.warnings)
}

/// The job and the settings that a button would apply, or null if there is nothing to press.
fn fix(advice: &Advice) -> Value {
    let (task, choices) = match (advice.last_step(), advice.last_choice()) {
        (Some(step), _) => (step.task, &step.choices[..]),
        (_, Some(choice)) => (Task::Evaluate, std::slice::from_ref(choice)),
        _ => return Value::Null,
    };
    let setting = |choice: &Choice| {
        let value = match choice.setting.takes() {
            Takes::Path(_) => return None,
            Takes::Nothing => json!(true),
            Takes::Texts(_) => json!(Vec::from_iter(choice.values())),
            _ => json!(choice.value),
        };
        Some((choice.setting.name().to_owned(), value))
    };
    json!({ "job": task.name(), "settings": Map::from_iter(choices.iter().filter_map(setting)) })
}
