//! Makes a challenge, and grades what the teams hand in.

mod files;
mod grader;
mod ledger;
mod teams;

pub use files::{ChallengeFile, challenge_files};
pub(crate) use grader::grade_in_round;
pub use ledger::Ledger;
use spamlab_challenge::{Challenge, Grading, Leak};
use spamlab_common::{Setting, advice};
use spamlab_ingest::Source;
pub use teams::name_as_sent;

use crate::{Error, ErrorKind, Mail, Options, Result};

/// Seals off test mail, and plants leaks in the rest. Whoever knows the seed can make the answers.
pub fn new_challenge(mail: &Mail, options: &Options) -> Result<Challenge> {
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
    Ok(Challenge::of(mail.dataset(), options.leaks.as_deref().unwrap_or(Leak::ALL), options.seed)?)
}

/// Grades `files` against the folder of a `challenge`, in its latest round. Each is a table, a chat
/// with the teams' lines, or a folder of those and of learners' folders. `claims` is a table of `name`
/// and `claimed`. A file that cannot be graded is listed among the problems, and stops no other.
pub fn grade_sources(
    challenge: Source,
    files: Vec<Source>,
    claims: Option<Source>,
) -> Result<Grading> {
    grade_in_round(challenge, files, claims, None)
}
