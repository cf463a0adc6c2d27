//! A team's jobs in a challenge. But for the first, the request's mail is its training table.

use std::collections::BTreeMap;

use serde_json::json;
use spamlab::advice::Setting;
use spamlab::challenge::Columns;
use spamlab::ingest::parse_claim;
use spamlab::{Attempt, Message, Options, Purpose, Source};

use super::folders::side_by_side;
use crate::reply::{Failure, Outcome, Reply};
use crate::request::Request;
use crate::session::Session;

const ROWS_AT_ONCE: usize = 10;
const EXCERPT_LENGTH: usize = 600;
const MODEL: &str = "filter.model";

/// Gives the training table and the sealed one as files.
pub(super) fn open_task(session: &mut Session, request: &Request, options: Options) -> Outcome {
    let [Some(training), Some(sealed)] =
        side_by_side(&session.sources(&request.mail), ["train", "sealed"])?
    else {
        let cause = "this has no train.csv with a sealed.csv beside it. Choose learners.zip, its folder, or both files together";
        return Err(cause.to_owned().into());
    };
    let messages = spamlab::inspect([training.clone()], &options)?;
    let (inspection, to_label) =
        (messages.inspection(), spamlab::read_unlabelled([sealed.clone()], &options)?);
    let result = json!({
        "fingerprint": inspection.fingerprint,
        "rows": messages.list.len(),
        "sealed_rows": to_label.list.len(),
        "columns": Columns::names_in(&messages.list),
        "further_columns": inspection.columns,
        "positive": inspection.positive,
    });
    let file = |source: Source| -> Result<_, Failure> {
        let name = source.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok((name, source.bytes(usize::MAX)?))
    };
    Ok(Reply::new(result, []).with_files([file(training)?, file(sealed)?]))
}

/// One page of the rows that hold the request's text in any cell, in the order of the file.
pub(super) fn rows(session: &mut Session, request: &Request, options: Options) -> Outcome {
    let mail = session.mail(request, Purpose::KeepingAll, &options)?;
    let cells = |message: &Message| {
        Vec::from_iter(request.columns.iter().map(|name| Columns::cell(message, name)))
    };
    let label =
        |message: &Message| message.label.as_ref().map(ToString::to_string).unwrap_or_default();
    let folded = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ").to_lowercase();
    let sought = folded(&request.text);
    let has_it = |message: &&Message| {
        sought.is_empty()
            || folded(&message.text).contains(&sought)
            || cells(message).iter().any(|cell| folded(cell).contains(&sought))
    };
    let found = Vec::from_iter(mail.dataset().messages().iter().filter(has_it));
    let mut labels =
        BTreeMap::from_iter(mail.dataset().labels().iter().map(|label| (label.to_string(), 0)));
    found.iter().for_each(|message| *labels.entry(label(message)).or_default() += 1);
    let row = |message: &&Message| json!({ "label": label(message), "text": message.excerpt(EXCERPT_LENGTH), "cells": cells(message) });
    let shown = found.chunks(ROWS_AT_ONCE).nth(request.page).unwrap_or_default();
    let result = json!({
        "found": found.len(),
        "labels": labels,
        "first": request.page * ROWS_AT_ONCE,
        "pages": found.len().div_ceil(ROWS_AT_ONCE),
        "rows": Vec::from_iter(shown.iter().map(row)),
    });
    Ok(Reply::new(result, []))
}

pub(super) fn estimate(session: &mut Session, request: &Request, options: Options) -> Outcome {
    let attempt =
        Attempt::new(session.source(&request.mail[0]), request.columns.clone(), &options)?;
    let scoring = |mail: &str| {
        vec![format!(
            "spamlab evaluate {mail} {}",
            flags(request, &[Setting::By, Setting::Folds, Setting::Classifier])
        )]
    };
    Ok(Reply::new(json!(attempt.estimate()?), commands(request, scoring))
        .warning_of(&attempt.notes.warnings))
}

/// The request's test mail is the sealed table, and its text is the claim.
pub(super) fn entry(session: &mut Session, request: &Request, options: Options) -> Outcome {
    let claimed = parse_claim(request.text.trim())?;
    let attempt =
        Attempt::new(session.source(&request.mail[0]), request.columns.clone(), &options)?;
    let content = attempt.entry(session.source(&request.test[0]), claimed)?;
    let predicting = |mail: &str| {
        let sealed =
            request.arguments(&request.test, Vec::from_iter(request.choice(Setting::Remove)));
        vec![
            format!("spamlab train {mail} {} -o {MODEL}", flags(request, &[Setting::Classifier])),
            request.writing(
                &format!("spamlab classify --model {MODEL} {sealed}"),
                Setting::Predictions,
            ),
        ]
    };
    let reply = Reply::new(json!({ "claimed": claimed }), commands(request, predicting));
    Ok(reply.with_file(&request.name, content.into_bytes()))
}

/// The commands that mend the table, and `then` those that use it. The command reads no column
/// but the text, so there are none for an attempt that does.
fn commands(request: &Request, then: impl FnOnce(&str) -> Vec<String>) -> Vec<String> {
    let mail = request.arguments(&request.mail, Vec::from_iter(request.choice(Setting::Remove)));
    match request.choice(Setting::DropCopies) {
        _ if !request.columns.is_empty() => Vec::new(),
        None => then(&mail),
        Some(_) => {
            let dropping = format!("spamlab split {mail} --drop-copies -o clean --force");
            [vec![dropping], then("clean/train.jsonl clean/test.jsonl")].concat()
        }
    }
}

fn flags(request: &Request, settings: &[Setting]) -> String {
    request.arguments(&[], settings.iter().filter_map(|&setting| request.choice(setting)).collect())
}
