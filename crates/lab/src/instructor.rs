//! Opens an instructor's files, and grades against them.

use spamlab::advice::Setting;
use spamlab::report::terminal;
use spamlab::{Access, ChallengeFile, Content, Ledger, Product, Source, Work};

use crate::archive::zipped;
use crate::folders::side_by_side;
use crate::request::Chosen;
use crate::{Failure, LabResult, Reply, Session};

pub(crate) const FOLDER: &str = "contest";
const REVEAL: &str = "results.html";

impl Session {
    /// The first file is the instructor's zip, and the others are what it holds.
    pub(crate) fn open_challenge(&self, chosen: &[Chosen]) -> Result<Reply, Failure> {
        let found = side_by_side(&self.sources(chosen), ["challenge", "sealed", "gradings"])?;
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
        let private = files
            .iter()
            .map(|(name, bytes)| (name.to_string(), Content::of(Access::Private, bytes)));
        let result = LabResult::Opened {
            debrief,
            training_messages: summary.training_messages,
            sealed_messages: summary.sealed_messages,
        };
        let reply = Reply::new(result, &[], self.shell).warning_of(summary.warnings);
        Ok(reply
            .with_file("instructor.zip", zipped(FOLDER, private.collect()), None)
            .with_files(files))
    }

    pub(crate) fn grade(
        &mut self,
        challenge: &Chosen,
        files: &[Chosen],
        claims: Option<Chosen>,
    ) -> Result<Reply, Failure> {
        let challenge = self.source(challenge);
        let mut ledger = read_ledger(&challenge.join(ChallengeFile::LEDGER))?;
        let claims = claims.map(|file| self.source(&file));
        let mut outcome =
            self.run(Work::Grade { challenge, files: self.sources(files), claims })?;
        if let Product::Grading(grading) = &mut outcome.result {
            ledger.add(&mut grading.teams);
        }
        let Product::Grading(grading) = &outcome.result else {
            unreachable!("grading gives grades")
        };
        let without_claim = grading.teams.iter().filter(|team| team.score.claimed.is_none());
        let result = LabResult::Graded {
            teams: grading.teams.iter().map(|team| &*team.name).collect(),
            without_claim: without_claim.map(|team| &*team.name).collect(),
            problems: grading.problems.iter().map(|problem| &*problem.message).collect(),
            notes: outcome.view(),
        };
        let command = outcome.command.clone().with([Setting::Html.to(REVEAL)]);
        let reveal = outcome.page().map(|page| (REVEAL, page.into_bytes()));
        let files =
            reveal.into_iter().chain([(ChallengeFile::LEDGER, ledger.content().into_bytes())]);
        Ok(Reply::new(result, &[command], self.shell)
            .warning_of(&grading.warnings)
            .with_files(files))
    }
}

fn read_ledger(file: &Source) -> Result<Ledger, Failure> {
    let ledger = Ledger::parse(&String::from_utf8_lossy(&file.bytes(usize::MAX)?));
    Ok(ledger.map_err(|cause| {
        format!("{file} cannot be read ({cause}). Delete it to count from nothing")
    })?)
}
