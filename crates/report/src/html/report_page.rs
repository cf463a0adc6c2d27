//! A page of `--html`. What a reader must not miss is in the markup, and needs no script.

use serde::Serialize;
use serde_json::{Value, json};
use spamlab_evaluator::Setup;

use super::PageSettings;
use super::document::Document;
use super::leak_status::LeakStatus;
use crate::figures::several;
use crate::terminal::harmless;

/// What a report page holds. The lab draws it from its JSON.
#[derive(Serialize)]
pub struct ReportPage {
    heading: String,
    description: String,
    status: LeakStatus,
    data: Value,
    #[serde(skip)]
    setup: Setup,
    #[serde(skip)]
    options: PageSettings,
}

impl ReportPage {
    pub(super) fn new(
        heading: String,
        description: &str,
        mut status: LeakStatus,
        mut data: Value,
        setup: &Setup,
        options: &PageSettings,
    ) -> ReportPage {
        let warnings = match options.warnings.len() {
            all @ 1.. if options.redact => vec![format!(
                "Reading the input gave {}, redacted here since it may name a file or quote the mail.",
                several(all, "warning")
            )],
            _ => options.warnings.iter().map(harmless).collect(),
        };
        data["input_warnings"] = json!(warnings);
        status.reason = harmless(status.reason);
        let (heading, description) = (harmless(heading), harmless(description));
        ReportPage {
            heading,
            description,
            status,
            data,
            setup: setup.clone(),
            options: options.clone(),
        }
    }

    /// The whole file.
    pub fn html(self) -> String {
        let ReportPage { heading, description, status, data, setup, options } = self;
        let title = if status.is_leaked() { format!("LEAKED: {heading}") } else { heading.clone() };
        let slots = vec![
            ("heading", heading),
            ("description", description),
            ("status", status.style.to_owned()),
            ("status_word", status.word.to_owned()),
            ("status_reason", status.reason),
        ];
        Document { assets: &super::assets::REPORT, title, slots, data, setup: &setup }
            .finish(&options)
    }
}
