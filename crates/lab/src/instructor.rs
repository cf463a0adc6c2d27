//! Opens an instructor's files, and grades against them.

use spamlab::advice::Setting;
use spamlab::challenge::{Grading, Round, Score, is_same_team};
use spamlab::ingest::parse_claim;
use spamlab::report::terminal;
use spamlab::{Access, ChallengeFile, Content, Ledger, Product, Source, Work};

use crate::archive::zipped;
use crate::folders::side_by_side;
use crate::request::{Chosen, Correction};
use crate::results::GradedEntry;
use crate::{Failure, LabResult, Reply, Session};

/// The folder inside `instructor.zip`. Users' scripts name it.
pub(crate) const FOLDER: &str = "contest";
const REVEAL: &str = "results.html";

impl Session {
    /// Gives the instructor's files and, if they were chosen too, the learners' as a zip.
    pub(crate) fn open_challenge(&self, chosen: &[Chosen]) -> Result<Reply, Failure> {
        let chosen = self.sources(chosen);
        let found = side_by_side(&chosen, ["challenge", "sealed", "gradings"])?;
        let [Some(key), Some(answers), ledger] = found else {
            let cause = "this has no challenge.json with a sealed.csv beside it. Choose instructor.zip, or the folder that holds \"instructor\"";
            return Err(cause.to_owned().into());
        };
        let mut files = vec![
            (ChallengeFile::KEY, key.bytes(usize::MAX)?),
            (ChallengeFile::ANSWERS, answers.bytes(usize::MAX)?),
        ];
        spamlab::grade_sources(Source::from_files(FOLDER, files.clone()), Vec::new(), None)?;
        if let Some(ledger) = ledger {
            files.push((ChallengeFile::LEDGER, read_ledger(&ledger)?.content().into_bytes()));
        }
        let mut learners = Vec::new();
        for file in
            side_by_side(&chosen, ["train", "sealed", "README", "starter"])?.iter().flatten()
        {
            let name = file.path().file_name().unwrap_or_default().to_string_lossy();
            learners.push((
                format!("learners/{name}"),
                Content::of(Access::Shared, file.bytes(usize::MAX)?),
            ));
        }
        files.extend((!learners.is_empty()).then(|| ("learners.zip", zipped("", learners))));
        Ok(Reply::new(LabResult::Files).with_files(files))
    }

    /// With no files, it only shows the challenge as it stands.
    pub(crate) fn grade(
        &mut self,
        challenge: &Chosen,
        files: &[Chosen],
        claims: Option<Chosen>,
    ) -> Result<Reply, Failure> {
        let folder = self.source(challenge);
        let claims = claims.map(|file| self.source(&file));
        let work = Work::Grade { challenge: folder.clone(), files: self.sources(files), claims };
        let outcome = self.run(work)?;
        let Product::Grading(grading) = &outcome.result else {
            unreachable!("grading gives grades")
        };
        let mut ledger = read_ledger(&folder.join(ChallengeFile::LEDGER))?;
        ledger.add(&mut grading.teams.clone());
        let debrief = terminal::debrief(&grading.challenge);
        let files = [
            (ChallengeFile::KEY, folder.join(ChallengeFile::KEY).bytes(usize::MAX)?),
            (ChallengeFile::ANSWERS, folder.join(ChallengeFile::ANSWERS).bytes(usize::MAX)?),
            (ChallengeFile::DEBRIEF, debrief.text().into()),
            (ChallengeFile::LEDGER, ledger.content().into_bytes()),
            (ChallengeFile::PROGRESS, ledger.progress().into_bytes()),
        ];
        let private = files
            .iter()
            .map(|(name, bytes)| (name.to_string(), Content::of(Access::Private, bytes)));
        let board = grading.board(grading.round);
        let mut entries: Vec<_> =
            board.iter().map(|(entry, score)| shown(entry, score, grading)).collect();
        // The ranking is for the reveal.
        entries.sort_by_key(|entry| entry.name.to_lowercase());
        let result = LabResult::Graded {
            round: grading.round,
            entries,
            problems: grading.problems.iter().map(|problem| &*problem.message).collect(),
            has_leaks: !grading.challenge.leaks.is_empty(),
            marked: &grading.challenge.marked,
            marked_messages: grading.marked_messages,
            debrief,
            cautions: &grading.challenge.warnings,
        };
        let command = outcome.command.clone().with([Setting::Html.to(REVEAL)]);
        Ok(Reply::new(result)
            .with_command(self.shell.step(&command))
            .warning_of(&grading.warnings)
            .with_file("instructor.zip", zipped(FOLDER, private.collect()), None)
            .with_files(outcome.page().map(|page| (REVEAL, page.into_bytes())))
            .with_files(files))
    }

    /// Gives the ledger.
    pub(crate) fn amend(
        &self,
        challenge: &Chosen,
        round: usize,
        team: &str,
        correction: Option<Correction>,
    ) -> Result<Reply, Failure> {
        let folder = self.source(challenge);
        let mut ledger = read_ledger(&folder.join(ChallengeFile::LEDGER))?;
        let mut board = spamlab::grade_sources(folder, Vec::new(), None)?.board(round).into_iter();
        let found = board.find(|(entry, _)| is_same_team(&entry.name, team));
        let (entry, score) = found.ok_or_else(|| format!("\"{team}\" has no entry any more"))?;
        let corrected = |Correction { name, claim }| -> Result<Round, String> {
            let claimed = Some(claim.trim())
                .filter(|claim| !claim.is_empty())
                .map(parse_claim)
                .transpose()?;
            let points = score.claiming(claimed).points.filter(|_| !entry.leaked);
            Ok(Round { name, claimed, points, ..entry.clone() })
        };
        let corrected = correction.map(corrected).transpose()?;
        ledger.replace(entry, corrected);
        let reply = Reply::new(LabResult::Files);
        Ok(reply.with_file(ChallengeFile::LEDGER, ledger.content().into_bytes(), None))
    }
}

fn shown(entry: &Round, score: &Score, grading: &Grading) -> GradedEntry {
    let mut notes: Vec<_> = entry.relied_on.iter().map(|leak| leak.title()).collect();
    if entry.leaked {
        notes.push("Its model had seen the sealed mail");
    } else if grading.challenge.seems_too_good(score) {
        notes.push("Far above a careful filter: ask how it was trained");
    }
    let Round { number: round, claimed, caught, .. } = *entry;
    GradedEntry {
        name: entry.name.clone(),
        round,
        claimed,
        accuracy: score.accuracy,
        caught,
        notes,
        answers: entry.answers.clone(),
    }
}

fn read_ledger(file: &Source) -> Result<Ledger, Failure> {
    let ledger = Ledger::parse(&String::from_utf8_lossy(&file.bytes(usize::MAX)?));
    Ok(ledger.map_err(|cause| {
        format!("{file} cannot be read ({cause}). Delete it to count from nothing")
    })?)
}
