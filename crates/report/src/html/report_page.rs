//! A page of `--html`. What a reader must not miss is in the markup, and needs no script.

use std::collections::BTreeMap;

use serde::Serialize;
use spamlab_common::{Advice, Syntax};
use spamlab_corpus::Label;
use spamlab_evaluator::{Difference, Report, Review, Setup};
use spamlab_leakage::{Experiment, Finding, LeakCount, MarkedPair};
use ts_rs::TS;

use super::PageSettings;
use super::assets::REPORT;
use super::cases::Case;
use super::seal::Seal;
use crate::figures::several;
use crate::measures::MeasureRow;
use crate::terminal::harmless;
use crate::wording::Wording;

/// What a report page holds. Its scripts draw it from its JSON, and so does the lab.
#[derive(Serialize, TS)]
pub struct ReportPage<'a> {
    heading: String,
    description: String,
    seal: Seal,
    input_warnings: Vec<String>,
    #[serde(flatten)]
    body: PageBody<'a>,
    #[serde(skip)]
    setup: Setup,
    #[serde(skip)]
    options: PageSettings,
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum PageBody<'a> {
    Scores { scores: Box<Scores<'a>> },
    Comparison { all: RankingTable<'a>, clean: Option<RankingTable<'a>> },
    Audit(AuditPage<'a>),
    Leaks { leaks: Vec<Experiment> },
}

#[derive(Serialize, TS)]
pub(super) struct Scores<'a> {
    pub name: String,
    /// What follows its name in a comparison.
    pub marks: String,
    /// What to call the number beside each verdict.
    pub number_name: &'static str,
    pub report: Report,
    pub measures: Vec<MeasureRow>,
    pub wording: Option<Wording>,
    /// Taken out of the report.
    pub review: Option<Review>,
    pub clean_lacks: String,
    pub band_names: Vec<String>,
    pub cases: Option<Vec<Case<'a>>>,
}

#[derive(Serialize, TS)]
pub(super) struct RankingTable<'a> {
    pub classifiers: Vec<Scores<'a>>,
    pub cheats: Vec<Scores<'a>>,
    pub differences: Vec<Difference>,
}

#[derive(Serialize, TS)]
pub(super) struct AuditPage<'a> {
    pub messages: usize,
    pub groups: usize,
    pub families: usize,
    pub near_copy_pairs: u64,
    pub leaked_messages: Option<usize>,
    pub leaked_per_label: &'a BTreeMap<Label, LeakCount>,
    pub findings: Vec<ShownFinding>,
    pub pairs: &'a [MarkedPair],
}

#[derive(Serialize, TS)]
pub(super) struct ShownFinding {
    /// Its fix has only the words before the command.
    #[serde(flatten)]
    pub finding: Finding,
    pub command: Option<Advice>,
}

impl<'a> ReportPage<'a> {
    pub(super) fn new(
        heading: String,
        description: String,
        mut seal: Seal,
        body: PageBody<'a>,
        setup: &Setup,
        options: &PageSettings,
    ) -> ReportPage<'a> {
        let input_warnings = match options.warnings.len() {
            all @ 1.. if options.redact => vec![format!(
                "Reading the input gave {}, redacted here since it may name a file or quote the mail.",
                several(all, "warning")
            )],
            _ => options.warnings.iter().map(harmless).collect(),
        };
        if options.redact {
            seal.reason.redact();
        }
        ReportPage {
            heading: harmless(heading),
            description: harmless(description),
            seal,
            input_warnings,
            body,
            setup: setup.clone(),
            options: options.clone(),
        }
    }

    /// The whole file.
    pub fn html(&self) -> String {
        let Seal { style, word, reason } = &self.seal;
        let alarm = if *style == "leaked" { "LEAKED: " } else { "" };
        let slots = vec![
            ("title", format!("{alarm}{}", self.heading)),
            ("heading", self.heading.clone()),
            ("description", self.description.clone()),
            ("status", style.to_string()),
            ("status_word", word.to_string()),
            ("status_reason", reason.to_string()),
        ];
        self.options.document(&REPORT, &self.setup, slots, self)
    }

    /// Words the advice on a page of scores, findings or experiments in another syntax.
    pub fn reword(&mut self, syntax: Syntax) {
        let mut all = vec![&mut self.seal.reason];
        match &mut self.body {
            PageBody::Scores { scores } => {
                all.extend(scores.report.advice_mut());
                all.extend(scores.measures.iter_mut().map(|measure| &mut measure.note));
            }
            PageBody::Audit(page) => {
                all.extend(page.findings.iter_mut().map(|shown| &mut shown.finding.fix))
            }
            PageBody::Leaks { leaks } => all.extend(leaks.iter_mut().map(|leak| &mut leak.remedy)),
            PageBody::Comparison { .. } => {}
        }
        all.into_iter().for_each(|advice| advice.reword(syntax));
    }
}
