//! Makes a challenge, and grades the teams' files against it.

mod attempt;
mod files;
mod ledger;
mod teams;

pub use attempt::{Attempt, Estimate};
pub use files::{ChallengeFile, challenge_files};
pub use ledger::Ledger;
use spamlab_challenge::{Challenge, Entry, Grading, Leak};
use spamlab_common::{Setting, advice};
use spamlab_ingest::{Source, read_claims, read_submission};
pub use teams::name_as_sent;

use super::host;
use crate::{Error, ErrorKind, Mail, Options, Result};

/// Seals off test mail, and plants `leaks` in the rest. Whoever knows `seed` can make the answers.
pub fn new_challenge(
    mail: &Mail,
    leaks: &[Leak],
    seed: u64,
    options: &Options,
) -> Result<Challenge> {
    if options.headers {
        let cause =
            "a challenge holds no headers, since they may reveal a sealed label. Leave out ";
        return Err(Error::usage(advice![cause, Setting::Headers]));
    }
    if mail.is_private(options) {
        let cause = "this is a private mailbox, or mail that was saved from one, and every learner \
                     would get its whole text. Use builtin or a public corpus. To hand this mail out, add ";
        return Err(Error::new(ErrorKind::Unsuitable, advice![cause, Setting::AllowPrivate]));
    }
    Ok(Challenge::of(mail.dataset(), leaks, seed)?)
}

/// Grades each of `files`, or of a folder's files, against the folder of a `challenge`. `claims` is
/// a table of `name` and `claimed`. A file that cannot be graded is listed among the problems, and
/// stops no other.
pub fn grade_sources(
    challenge: Source,
    files: Vec<Source>,
    claims: Option<Source>,
) -> Result<Grading> {
    let located = |source: Source| source.among(host::files());
    let (key, answers) = files::open(&located(challenge))?;
    let claims = claims.map(located);
    let teams = teams::named(files.into_iter().map(located), claims.as_ref());
    let claims = claims.as_ref().map(read_claims).transpose()?.unwrap_or_default();
    let mut grading = Grading::new(&key);
    for (name, file) in &teams {
        let place = file.to_string();
        let graded = || {
            let submission = read_submission(file).map_err(|error| error.to_string())?;
            let listed = teams::claim_of(name, &claims)?;
            let (rows, seen) = (&submission.rows, &submission.seen);
            let team = key.grade(
                &answers,
                &Entry { name, rows, seen, claimed: listed.or(submission.claimed) },
            );
            let mut team = team.map_err(|cause| format!("{place}: {cause}"))?;
            let column = submission
                .other_column
                .map(|column| format!("Read the predictions from {column}."));
            team.notes.extend(column);
            if listed.zip(submission.claimed).is_some_and(|(listed, own)| listed != own) {
                team.notes.push("The list of claims overrules the claim in its file.".into());
            }
            Ok(team)
        };
        grading.add(name, &place, graded());
    }
    grading.warnings.extend(teams::repeated_downloads(&teams));
    for (name, _) in &claims {
        if !teams.iter().any(|(team, _)| teams::is_same(team, name)) {
            grading.warnings.push(format!("\"{name}\" has a claim, but no file has that name."));
        }
    }
    Ok(grading)
}
