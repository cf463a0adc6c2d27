use std::ops::Deref;

use itertools::Itertools;
use serde::Serialize;
use spamlab_evaluator::Setup;
use spamlab_evaluator::{Answer, Answers, Report};
use spamlab_report::html::{self, CaseSource, Explains};

use crate::jobs::scoring::mistakes::Models;
use crate::{Predictions, Verdict};

/// One classifier's scores. As JSON it is what the command prints.
#[derive(Serialize)]
pub struct Evaluation {
    /// What was scored, and how.
    #[serde(flatten)]
    pub setup: Setup,
    /// The measures, whether any message leaked, and the warnings.
    #[serde(flatten)]
    pub report: Report,
    #[serde(skip)]
    pub(crate) basis: Basis,
}

/// Honest or leaky; its report says which.
pub(crate) type AnyAnswers = Box<dyn Deref<Target = Answers> + Send + Sync>;

/// What a report was computed from.
pub(crate) enum Basis {
    Ours(AnyAnswers, Models),
    Theirs(Box<Predictions>),
    Counts,
}

impl Basis {
    pub(crate) fn to_browse(&self) -> Option<CaseSource<'_>> {
        match self {
            Basis::Ours(answers, models) => Some(CaseSource::Ours(answers, Some(models))),
            Basis::Theirs(theirs) => Some(CaseSource::Theirs {
                claims: &theirs.claims,
                leaked: &theirs.leaked,
                test: theirs.split.as_ref().map(|split| &split.test),
            }),
            Basis::Counts => None,
        }
    }
}

impl Evaluation {
    /// The verdict on each message, in the order of the input. There are none where another
    /// tool's predictions were scored.
    pub fn verdicts(&self) -> Vec<Verdict<'_>> {
        let Basis::Ours(answers, _) = &self.basis else { return Vec::new() };
        let any_leaked = answers.list().iter().any(|answer| answer.leaked);
        let in_order = answers.list().iter().sorted_by_key(|answer| answer.row);
        in_order.map(|answer| Verdict::of(answers, answer, any_leaked)).collect()
    }

    /// At most `most` wrong verdicts, the surest first. Each has its evidence, unless the run was
    /// online or the learner is your own.
    pub fn mistakes(&self, most: usize) -> Vec<Verdict<'_>> {
        let Basis::Ours(answers, models) = &self.basis else { return Vec::new() };
        let sureness =
            |answer: &Answer| (answer.prediction.score - answer.prediction.threshold).abs();
        let mut wrong = answers.list().iter().filter(|answer| !answer.is_right()).collect_vec();
        wrong.sort_by(|a, b| sureness(b).total_cmp(&sureness(a)));
        wrong.truncate(most);
        let mut evidence = models.explain(answers, &wrong);
        let verdict = |answer: &Answer| {
            let mut verdict = Verdict::of(answers, answer, self.report.standing.has_copies());
            verdict.explanation = evidence.remove(&answer.row);
            verdict
        };
        wrong.into_iter().map(verdict).collect()
    }

    /// The report as one offline web page.
    pub fn page(&self, options: &html::PageSettings) -> String {
        self.report_page(options).html()
    }

    pub(crate) fn report_page(&self, options: &html::PageSettings) -> html::ReportPage<'_> {
        html::report(&self.report, &self.setup, self.basis.to_browse(), options)
    }
}
