//! What the page draws of each outcome.

use std::collections::BTreeMap;

use serde::Serialize;
use spamlab::advice::{Choice, Setting, Takes};
use spamlab::challenge::{Suspect, Trial};
use spamlab::corpus::Fingerprint;
use spamlab::ingest::Inspection;
use spamlab::leakage::{PictureDot, Story};
use spamlab::report::html::ReportPage;
use spamlab::report::terminal::{self, View};
use spamlab::{Access, Advice, Label, Outcome, Product, Syntax, TableFormat};
use ts_rs::TS;

use crate::Reply;
use crate::archive::zipped;

/// The result in a [`Reply`]. The page's scripts name each by its kind, as in `Reply<"graded">`.
#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the page's scripts are their only reader")]
pub enum LabResult<'a> {
    Inspected {
        inspection: Inspection,
        columns: &'a [String],
        is_mailbox: bool,
    },
    Columns {
        names: Vec<String>,
    },
    Demo {
        story: &'a Story,
        reasons: [View; 3],
        pictures: &'a [Vec<PictureDot>; 3],
    },
    /// `fixes` has one for each finding or risk.
    Reported {
        page: ReportPage<'a>,
        fixes: Vec<Option<Fix>>,
    },
    Made {
        view: View,
        is_redacted: bool,
    },
    Explained {
        predicted: &'a Label,
        positive: Option<&'a Label>,
        reasons: View,
    },
    /// Only its files matter.
    Files,
    Graded {
        round: usize,
        /// Each team's latest entry, by name.
        entries: Vec<GradedEntry>,
        problems: Vec<&'a str>,
        has_leaks: bool,
        marked: &'a Label,
        marked_messages: usize,
        debrief: View,
        /// Why the challenge may not work on this mail.
        cautions: &'a [String],
    },
    Task {
        fingerprint: Fingerprint,
        rows: usize,
        suspects: Vec<Suspect>,
        marked: Label,
    },
    /// Each row has its label, its text and its other cells.
    Rows {
        found: usize,
        labels: BTreeMap<&'a Label, usize>,
        first: usize,
        pages: usize,
        rows: Vec<Vec<String>>,
    },
    Trial(Trial),
    Line {
        line: String,
    },
}

/// What the instructor sees of a team.
#[derive(Serialize, TS)]
pub struct GradedEntry {
    pub(crate) name: String,
    pub(crate) round: usize,
    pub(crate) claimed: Option<f64>,
    pub(crate) accuracy: f64,
    pub(crate) caught: Option<usize>,
    pub(crate) notes: Vec<&'static str>,
    pub(crate) answers: [Vec<bool>; 2],
}

/// The job and the settings that a button would apply.
#[derive(Serialize, TS)]
pub struct Fix {
    job: String,
    #[ts(type = "Settings")]
    settings: serde_json::Value,
}

fn fix(advice: &Advice) -> Option<Fix> {
    let step = advice.suggestion()?;
    let setting = |choice: &Choice| {
        let value = match choice.setting.takes() {
            Takes::Path(_) => return None,
            Takes::Nothing => true.into(),
            Takes::Texts(_) => choice.values().collect(),
            _ => serde_json::Value::from(choice.value.clone()),
        };
        Some((choice.setting.name(), value))
    };
    Some(Fix { job: step.task.name(), settings: step.choices.iter().filter_map(setting).collect() })
}

/// For a job that only looks. A report comes with its page, so that saving it takes no more work.
pub(crate) fn shown(outcome: &Outcome, shell: Syntax) -> spamlab::Result<Reply> {
    let reply = |result| {
        Reply::new(result)
            .with_command(shell.step(&outcome.command))
            .warning_of(outcome.notes.warnings.clone())
    };
    let fixes = match &outcome.result {
        Product::Messages(messages) => {
            let account = &messages.notes.readings[0];
            let inspection = messages.inspection();
            return Ok(reply(LabResult::Inspected {
                inspection,
                columns: &account.columns,
                is_mailbox: account.is_mailbox,
            }));
        }
        Product::Story(story) => {
            return Ok(reply(LabResult::Demo {
                story,
                reasons: terminal::demo_reasons(story),
                pictures: &story.pictures,
            }));
        }
        Product::Evaluation(evaluation) => {
            evaluation.report.risks.iter().map(|risk| fix(&risk.fix)).collect()
        }
        Product::Audit(audit) => audit.findings.iter().map(|finding| fix(&finding.fix)).collect(),
        _ => Vec::new(),
    };
    let mut page = outcome.report_page().expect("every other job that only looks gives a report");
    let html = page.html();
    page.reword(Syntax::Lab);
    let writing =
        |flag: Setting, name| Some(shell.step(&outcome.command.clone().with([flag.to(name)])));
    let reply = reply(LabResult::Reported { page, fixes }).with_file(
        REPORT,
        html,
        writing(Setting::Html, REPORT),
    );
    if !outcome.command.task.takes(Setting::Predictions) {
        return Ok(reply);
    }
    let table = outcome.table(Setting::Predictions, TableFormat::Csv)?.into_bytes();
    Ok(reply.with_file(PREDICTIONS, table, writing(Setting::Predictions, PREDICTIONS)))
}

const REPORT: &str = "report.html";
const PREDICTIONS: &str = "predictions.csv";

/// For a job that makes `output`. The first file is the one to save or to hand out.
pub(crate) fn made(outcome: &Outcome, output: &str, shell: Syntax) -> Reply {
    let result = LabResult::Made { view: outcome.view(), is_redacted: outcome.is_redacted() };
    let command = outcome.command.clone().with([Setting::Output.to(output)]);
    let reply = Reply::new(result)
        .with_command(shell.step(&command))
        .warning_of(outcome.notes.warnings.clone());
    let has_format = outcome.command.choices.iter().any(|choice| choice.setting == Setting::Format);
    let mut files = outcome.files();
    let (reply, folder) = match &outcome.result {
        Product::Split(..) if has_format => {
            return reply.with_file(format!("{output}.zip"), zipped(output, files), None);
        }
        Product::Split(..) => (reply, format!("{output}/")),
        Product::Challenge(_) => {
            let for_learners =
                files.extract_if(.., |(_, content)| content.access == Access::Shared).collect();
            (reply.with_file("learners.zip", zipped("", for_learners), None), String::new())
        }
        _ => {
            files.extend(outcome.page().map(|page| (output.into(), page)));
            (reply.warning_of(outcome.warnings.clone()), String::new())
        }
    };
    reply.with_files(
        files.into_iter().map(|(name, content)| (format!("{folder}{name}"), content.into_bytes())),
    )
}
