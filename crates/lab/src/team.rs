//! A team's work on a challenge.

use std::collections::BTreeMap;

use itertools::Itertools;
use spamlab::challenge::{Attempt, Columns, Line, Statement, Suspect};
use spamlab::ingest::parse_claim;
use spamlab::{Host, Label, Mail, Message, Purpose, Source};

use crate::folders::side_by_side;
use crate::request::Chosen;
use crate::{Failure, LabResult, Reply, Session};

const ROWS_AT_ONCE: usize = 10;
const EXCERPT_LENGTH: usize = 600;

impl Session {
    /// Gives the training table and the sealed one as files.
    pub(crate) fn open_task(&self, chosen: &[Chosen]) -> Result<Reply, Failure> {
        let [Some(training), Some(sealed)] =
            side_by_side(&self.sources(chosen), ["train", "sealed"])?
        else {
            let cause = "this has no train.csv with a sealed.csv beside it. Choose learners.zip, its folder, or both files together";
            return Err(cause.to_owned().into());
        };
        let messages = spamlab::inspect([training.clone()], &self.options()?)?;
        let (inspection, rows) = (messages.inspection(), &messages.list);
        let texts = rows.iter().unique_by(|row| &row.text).filter_map(|row| row.label.as_ref());
        let rarest = texts.counts().into_iter().min_by_key(|&(label, texts)| (texts, label));
        let marked = inspection.positive.or(rarest.map(|(label, _)| label.clone()));
        let marked = marked.ok_or_else(|| format!("{training} has no labels"))?;
        let result = LabResult::Task {
            fingerprint: inspection.fingerprint,
            rows: rows.len(),
            suspects: Suspect::all_in(rows, &self.table(sealed.clone())?, &marked)
                .map_err(spamlab::Error::from)?,
            marked,
        };
        let file = |source: Source| -> Result<_, Failure> {
            let name = source.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
            Ok((name, source.bytes(usize::MAX)?))
        };
        Ok(Reply::new(result).with_files([file(training)?, file(sealed)?]))
    }

    /// The rows are in the order of the file.
    pub(crate) fn rows(
        &mut self,
        training: Chosen,
        columns: &[String],
        text: &str,
        page: usize,
    ) -> Result<Reply, Failure> {
        let sources = self.mail_in(&[training]);
        let options = self.options()?;
        let mail = self.mail("to browse", &|| {
            Mail::read(Purpose::KeepingAll, sources.clone(), None, &options)
        })?;
        let cells = |message: &Message| -> Vec<String> {
            columns.iter().map(|name| Columns::cell(message, name)).collect()
        };
        let folded = |text: &str| text.split_whitespace().join(" ").to_lowercase();
        let sought = folded(text);
        let has_it = |message: &&Message| {
            sought.is_empty()
                || folded(&message.text).contains(&sought)
                || cells(message).iter().any(|cell| folded(cell).contains(&sought))
        };
        let found: Vec<&Message> = mail.dataset().messages().iter().filter(has_it).collect();
        let mut labels: BTreeMap<_, _> =
            mail.dataset().labels().iter().map(|label| (label, 0)).collect();
        for label in found.iter().flat_map(|message| &message.label) {
            *labels.entry(label).or_default() += 1;
        }
        let row = |message: &&Message| {
            let label = message.label.iter().map(ToString::to_string);
            label.chain([message.excerpt(EXCERPT_LENGTH)]).chain(cells(message)).collect()
        };
        let result = LabResult::Rows {
            found: found.len(),
            labels,
            first: page * ROWS_AT_ONCE,
            pages: found.len().div_ceil(ROWS_AT_ONCE),
            rows: found
                .chunks(ROWS_AT_ONCE)
                .nth(page)
                .unwrap_or_default()
                .iter()
                .map(row)
                .collect(),
        };
        Ok(Reply::new(result))
    }

    pub(crate) fn trial(&self, training: &Chosen, left_out: &[String]) -> Result<Reply, Failure> {
        let (attempt, _) = self.attempt(training, left_out)?;
        let trial = attempt.trial().map_err(spamlab::Error::from)?;
        Ok(Reply::new(LabResult::Trial(trial)))
    }

    pub(crate) fn line(
        &self,
        training: &Chosen,
        sealed: &Chosen,
        name: &str,
        claim: &str,
        statement: &Statement,
    ) -> Result<Reply, Failure> {
        let claimed = parse_claim(claim.trim())?;
        let (attempt, labels) = self.attempt(training, &statement.left_out)?;
        let sealed = self.table(self.source(sealed))?;
        let verdicts = attempt.verdicts(&sealed).map_err(spamlab::Error::from)?;
        let line = Line::write(name, claimed, statement, &verdicts, &labels);
        Ok(Reply::new(LabResult::Line { line }))
    }

    /// With the labels that it knows.
    fn attempt(
        &self,
        training: &Chosen,
        left_out: &[String],
    ) -> Result<(Attempt, Vec<Label>), Failure> {
        let rows = self.table(self.source(training))?;
        let labels = rows.iter().filter_map(|row| row.label.clone()).unique().collect();
        Ok((Attempt::new(&rows, left_out, Default::default()), labels))
    }

    fn table(&self, source: Source) -> Result<Vec<Message>, Failure> {
        Ok(spamlab::read_unlabelled([source], &self.options()?)?.list)
    }
}
