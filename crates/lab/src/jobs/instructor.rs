//! An instructor's jobs. For the last two, the request's mail is the challenge's folder.

use serde_json::json;
use spamlab::advice::Setting;
use spamlab::challenge::Leak;
use spamlab::report::{html, terminal};
use spamlab::{
    Access, Advice, ChallengeFile, Content, Ledger, Notes, Options, Purpose, Source, Task,
};

use super::folders::side_by_side;
use crate::archive::zipped;
use crate::reply::{Failure, Outcome, Reply};
use crate::request::Request;
use crate::session::Session;

const FOLDER: &str = "contest";

pub(super) fn workshop(session: &mut Session, request: &Request, mut options: Options) -> Outcome {
    options.redact = !options.allow_private;
    let mail = session.mail(request, Purpose::Scoring, &options)?;
    let (command, notes) = (request.command("workshop"), mail.notes(Task::Demo));
    let is_private = mail.is_private(&options);
    let shown = Request { is_private, ..request.clone() };
    let page = shown.page_settings(&shown.command("workshop"), Setting::Output, &notes);
    let lesson = spamlab::lesson(&mail, &options)?;
    let warning = lesson.warning().map(|warning| Advice::from(warning.to_string()));
    let reply = Reply::new(
        json!({ "is_redacted": page.redact }),
        [request.writing(&command, Setting::Output)],
    );
    let reply = reply.warning_of(notes.warnings.iter().chain(&warning));
    Ok(reply.with_file(&request.name, spamlab::lesson_page(lesson, &mail, &page)))
}

/// The first file is the learners' zip, and the others are the instructor's.
pub(super) fn new_challenge(session: &mut Session, request: &Request, options: Options) -> Outcome {
    let mail = session.mail(request, Purpose::Scoring, &options)?;
    let challenge = spamlab::new_challenge(&mail, Leak::ALL, options.seed, &options)?;
    let (for_learners, own): (Vec<_>, Vec<_>) = spamlab::challenge_files(&challenge)
        .into_iter()
        .partition(|(_, content)| content.access == Access::Shared);
    // Learners may be watching, and the seed gives the answers away.
    let mut choices = request.choices();
    choices.retain(|choice| choice.setting != Setting::Seed);
    let command =
        format!("spamlab challenge new {} -o {FOLDER}", request.arguments(&request.mail, choices));
    let reply = Reply::new(json!(null), [command]).warning_of(&mail.notes(Task::Demo).warnings);
    let own = own.into_iter().map(|(name, content)| (name, content.into_bytes()));
    Ok(reply.with_file("learners.zip", zipped("", for_learners)).with_files(own))
}

/// The first file is the instructor's zip, and the others are what it holds.
pub(super) fn open_challenge(session: &mut Session, request: &Request, _: Options) -> Outcome {
    let found = side_by_side(&session.sources(&request.mail), ["challenge", "sealed", "gradings"])?;
    let [Some(key), Some(answers), ledger] = found else {
        let cause = "this has no challenge.json with a sealed.csv beside it. Choose instructor.zip, or the folder that holds \"instructor\"";
        return Err(cause.to_owned().into());
    };
    let mut files = vec![
        (ChallengeFile::KEY, key.bytes(usize::MAX)?),
        (ChallengeFile::ANSWERS, answers.bytes(usize::MAX)?),
    ];
    let folder = Source::from_files(FOLDER, files.clone());
    let summary = spamlab::grade_sources(folder, Vec::new(), None)?.challenge;
    let debrief = terminal::debrief(&summary);
    files.push((ChallengeFile::DEBRIEF, debrief.text().into()));
    if let Some(ledger) = ledger.as_ref().map(read_ledger).transpose()? {
        files.push((ChallengeFile::LEDGER, ledger.content().into_bytes()));
        files.push((ChallengeFile::PROGRESS, ledger.progress().into_bytes()));
    }
    let private =
        files.iter().map(|(name, bytes)| (name.to_string(), Content::of(Access::Private, bytes)));
    let result = json!({
        "debrief": debrief,
        "corpus": summary.fingerprint.short(),
        "training_messages": summary.training_messages,
        "sealed_messages": summary.sealed_messages,
    });
    let warnings = Vec::from_iter(summary.warnings.into_iter().map(Advice::from));
    let reply = Reply::new(result, []).warning_of(&warnings);
    let reply = reply.with_file("instructor.zip", zipped(FOLDER, private.collect()));
    Ok(reply.with_files(files.into_iter().map(|(name, bytes)| (name.to_owned(), bytes))))
}

pub(super) fn grade(session: &mut Session, request: &Request, _: Options) -> Outcome {
    let folder = session.source(&request.mail[0]);
    let mut ledger = read_ledger(&folder.join(ChallengeFile::LEDGER))?;
    let claims = request.claims.as_ref().map(|item| session.source(item));
    let mut grading = spamlab::grade_sources(folder, session.sources(&request.files), claims)?;
    ledger.add(&mut grading.teams);

    let mut command = format!(
        "spamlab challenge grade {FOLDER} {}",
        request.arguments(&request.files, Vec::new())
    );
    command.extend(
        request
            .claims
            .iter()
            .map(|file| format!(" --claims {}", request.shell().quoted(&file.path))),
    );
    let page = request.page_settings(&command, Setting::Html, &Notes::default());
    let result = json!({
        "teams": Vec::from_iter(grading.teams.iter().map(|team| json!({ "name": team.name, "has_claim": team.score.claimed.is_some() }))),
        "problems": Vec::from_iter(grading.problems.iter().map(|problem| &problem.message)),
        "notes": terminal::leaderboard(&grading),
    });
    let warnings = Vec::from_iter(grading.warnings.iter().cloned().map(Advice::from));
    Ok(Reply::new(result, [request.writing(&command, Setting::Html)])
        .warning_of(&warnings)
        .with_file(&request.name, html::challenge(&grading, &page))
        .with_file(ChallengeFile::LEDGER, ledger.content().into_bytes()))
}

fn read_ledger(file: &Source) -> Result<Ledger, Failure> {
    let ledger = Ledger::parse(&String::from_utf8_lossy(&file.bytes(usize::MAX)?));
    Ok(ledger.map_err(|cause| {
        format!("{file} cannot be read ({cause}). Delete it to count from nothing")
    })?)
}
