//! A team's work on a challenge.

use std::collections::BTreeMap;

use itertools::Itertools;
use spamlab::advice::{Setting, Step};
use spamlab::challenge::Columns;
use spamlab::ingest::parse_claim;
use spamlab::{Attempt, Host, Mail, Message, Options, Purpose, Source, Task};

use crate::folders::side_by_side;
use crate::request::Chosen;
use crate::{Failure, LabResult, Reply, Session};

const ROWS_AT_ONCE: usize = 10;
const EXCERPT_LENGTH: usize = 600;
const MODEL: &str = "filter.model";

impl Session {
    /// Gives the training table and the sealed one as files.
    pub(crate) fn open_task(&self, chosen: &[Chosen]) -> Result<Reply, Failure> {
        let [Some(training), Some(sealed)] =
            side_by_side(&self.sources(chosen), ["train", "sealed"])?
        else {
            let cause = "this has no train.csv with a sealed.csv beside it. Choose learners.zip, its folder, or both files together";
            return Err(cause.to_owned().into());
        };
        let options = self.options()?;
        let messages = spamlab::inspect([training.clone()], &options)?;
        let inspection = messages.inspection();
        let result = LabResult::Task {
            fingerprint: inspection.fingerprint,
            rows: messages.list.len(),
            sealed_rows: spamlab::read_unlabelled([sealed.clone()], &options)?.list.len(),
            columns: Columns::names_in(&messages.list),
            further_columns: inspection.columns,
            positive: inspection.positive,
        };
        let file = |source: Source| -> Result<_, Failure> {
            let name = source.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
            Ok((name, source.bytes(usize::MAX)?))
        };
        Ok(Reply::new(result, &[], self.shell).with_files([file(training)?, file(sealed)?]))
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
        Ok(Reply::new(result, &[], self.shell))
    }

    pub(crate) fn estimate(
        &self,
        training: &Chosen,
        columns: Vec<String>,
    ) -> Result<Reply, Failure> {
        let options = self.options()?;
        let commands = commands(training, &columns, &options, Task::Evaluate);
        let attempt = Attempt::new(self.source(training), columns, &options)?;
        Ok(Reply::new(LabResult::Estimate(attempt.estimate()?), &commands, self.shell)
            .warning_of(attempt.notes.warnings))
    }

    pub(crate) fn entry(
        &self,
        training: &Chosen,
        columns: Vec<String>,
        sealed: &Chosen,
        claim: &str,
        name: &str,
    ) -> Result<Reply, Failure> {
        let claimed = parse_claim(claim.trim())?;
        let options = self.options()?;
        let mut commands = commands(training, &columns, &options, Task::Train);
        if let Some(training) = commands.pop() {
            let labelling = step(Task::Classify, &[&sealed.path], &options);
            commands.push(training.with([Setting::Output.to(MODEL)]));
            commands
                .push(labelling.with([Setting::Model.to(MODEL), Setting::Predictions.to(name)]));
        }
        let content = Attempt::new(self.source(training), columns, &options)?
            .entry(self.source(sealed), claimed)?;
        Ok(Reply::new(LabResult::Entry { claimed }, &commands, self.shell).with_file(
            name,
            content.into_bytes(),
            None,
        ))
    }
}

/// The commands that mend the table and then do `task` on it. The command reads no column but the
/// text, so there are none for an attempt that does.
fn commands(training: &Chosen, columns: &[String], options: &Options, task: Task) -> Vec<Step> {
    if !columns.is_empty() {
        Vec::new()
    } else if options.drop_copies {
        let dropping = step(Task::Split, &[&training.path], options).without(Setting::By);
        let using = step(task, &["clean/train.jsonl", "clean/test.jsonl"], options);
        vec![
            dropping.with([Setting::Output.to("clean"), Setting::Force.on()]),
            using.without(Setting::Remove),
        ]
    } else {
        vec![step(task, &[&training.path], options)]
    }
}

fn step(task: Task, mail: &[&str], options: &Options) -> Step {
    Step::new(task)
        .on(mail)
        .with(options.choices().into_iter().filter(|choice| task.takes(choice.setting)))
}
