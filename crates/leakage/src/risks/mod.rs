//! The audit's quick checks, applied to one score: what may inflate it, and what is left without that.

pub(crate) mod causes;
mod falls;
pub(crate) mod relatives;

use foldhash::HashMap;
use itertools::{Itertools, chain};
use serde::Serialize;
use spamlab_classifier::{Model, Prediction, Predictor};
use spamlab_corpus::{Column, Message};
use spamlab_evaluator::{Answers, MeasureSettings, Outcomes, Report, Risk};
use spamlab_splitter::{Dataset, Part, Split, Test};

use self::falls::{HUGE_FALL, LARGE_FALL, RiskTest, SMALL_FALL};
use self::relatives::RelatedMail;
use crate::Oversampling;
use crate::shortcuts::marker_choice::{MarkerLeak, TellingText};
use crate::shortcuts::rule::Rule;
use crate::shortcuts::{cells, form};

/// What might inflate a score on some mail. It is found once, and serves every classifier.
pub struct Suspects {
    dataset: Dataset,
    leak: Option<MarkerLeak>,
    form: Option<Rule>,
    oversampling: Option<Oversampling>,
}

/// The markers that matter in some mail, for a caller that trains its own model without them.
#[derive(Serialize)]
pub struct MarkedMail {
    /// How often the strongest is in its label, and in the others. It quotes the mail.
    pub description: String,
    /// The mean of the strongest one's recall and its specificity.
    pub quality: f64,
    /// What to remove. Empty if a model could still tell which messages had it.
    pub remove: Vec<String>,
    /// Each message's text without them.
    pub unmarked: Vec<String>,
}

/// One classifier's test of the [`Suspects`]. Show it each fold, then ask for the risks.
pub struct RiskCheck<'a> {
    suspects: &'a Suspects,
    related: RelatedMail,
    /// Verdicts by row, with the markers removed. `None` if the model cannot be asked again.
    unmarked: Option<HashMap<usize, Prediction>>,
    /// Whether the model learned from the mail that the suspects were found in.
    is_trained_here: bool,
    /// The other columns that the classifier reads.
    columns: Vec<String>,
    /// Verdicts by row, with those columns shuffled.
    shuffled: HashMap<usize, Prediction>,
}

impl Suspects {
    /// Looks at all of `dataset`, test mail too. What it finds never changes a verdict.
    pub fn among(dataset: &Dataset) -> Suspects {
        let TellingText { possible, leak, .. } = TellingText::find(dataset);
        Suspects {
            dataset: dataset.clone(),
            leak,
            form: form::rules(dataset, possible.as_ref()).into_iter().next(),
            oversampling: Oversampling::find(dataset, None),
        }
    }

    /// `None` if no marker matters.
    pub fn markers(&self) -> Option<MarkedMail> {
        let MarkerLeak { markers, leaves_a_trace, .. } = self.leak.as_ref()?;
        let unmarked = |message: &Message| {
            markers.removed_from(message).as_ref().unwrap_or(message).text.clone()
        };
        Some(MarkedMail {
            description: markers.describe(&self.dataset),
            quality: markers.quality(),
            remove: if *leaves_a_trace { Vec::new() } else { markers.texts() },
            unmarked: self.dataset.messages().iter().map(unmarked).collect(),
        })
    }

    /// For a classifier that reads these `columns` besides the text.
    pub fn check(&self, columns: Vec<String>) -> RiskCheck<'_> {
        RiskCheck {
            suspects: self,
            related: RelatedMail::default(),
            unmarked: None,
            is_trained_here: false,
            columns,
            shuffled: HashMap::default(),
        }
    }
}

impl RiskCheck<'_> {
    /// For a split and the model that was trained on it.
    pub fn add_fold<P: Predictor>(&mut self, model: &Model<P>, split: &Split) {
        self.is_trained_here = true;
        self.add_split(split);
        self.add_model(model, &split.test);
    }

    /// For a split whose model is not at hand. It looks for relatives across it.
    pub fn add_split(&mut self, split: &Split) {
        self.related.add(&split.test, split.train.seen());
    }

    /// Asks the model about its test mail again, without the shortcuts.
    fn add_model<P: Predictor>(&mut self, model: &Model<P>, test: &Part) {
        if let Some(MarkerLeak { markers, .. }) = &self.suspects.leak {
            self.unmarked.get_or_insert_default().extend(markers.verdicts_without(model, test));
        }
        if !self.columns.is_empty() {
            // Rows are in hash order, so rotating them by half pairs each with a random other.
            let others = test.rows().iter().cycle().skip(test.len() / 2);
            let is_read = |column: &&Column| self.columns.iter().any(|name| **name == *column.name);
            let shuffled = |(own, &other): (&Message, &usize)| {
                let taken = test.dataset().messages()[other].columns.iter().filter(is_read);
                let kept = own.columns.iter().filter(|column| !is_read(column));
                Message { columns: kept.chain(taken).cloned().collect(), ..own.clone() }
            };
            let messages = test.messages().zip(others).map(shuffled).collect_vec();
            self.shuffled.extend(test.rows().iter().copied().zip(model.classify(&messages, None)));
        }
    }

    /// For a model whose training mail is not at hand.
    pub fn add_saved_model(&mut self, model: &Model, test: &Test) {
        self.related.add(test, model.seen());
        self.add_model(model, test);
    }

    /// The report on our own `answers`, with its risks.
    pub fn report(&self, answers: &Answers, measures: &MeasureSettings) -> Report {
        let mut report = answers.report(measures);
        self.add_risks(&mut report, &answers.outcomes(), &answers.rows(), measures);
        report
    }

    /// Gives `report` its risks, the worst first. It was made from `outcomes`, which are of these `rows`.
    pub fn add_risks(
        &self,
        report: &mut Report,
        outcomes: &Outcomes,
        rows: &[usize],
        measures: &MeasureSettings,
    ) {
        let test = &RiskTest { report, outcomes, rows, measures };
        let Suspects { dataset, form, .. } = self.suspects;
        let mut risks = Vec::from_iter(chain!(
            // A form cannot be taken out.
            form.as_ref().map(|rule| test.risk("but", causes::form(dataset, rule), None)),
            self.markers(test),
            self.column(test),
            self.related.risk(test),
            self.oversampling(test),
        ));
        let left = |risk: &Risk| risk.without.as_ref().map_or(0.0, |without| without.accuracy);
        risks.sort_by(|a, b| left(a).total_cmp(&left(b)));
        report.add_risks(risks);
    }

    fn markers(&self, test: &RiskTest) -> Option<Risk> {
        let dataset = &self.suspects.dataset;
        let leak = self.suspects.leak.as_ref()?;
        let removed = || causes::markers_removed(dataset, leak);
        match &self.unmarked {
            // The trial has shown that they matter. One test side could hide that, by luck.
            Some(unmarked) if self.is_trained_here => test.if_noticed(unmarked, removed),
            Some(unmarked) => test.if_rescoring_lowers(unmarked, SMALL_FALL, removed),
            None => test.if_excluding_lowers(
                |row| leak.markers.are_in(dataset, row),
                LARGE_FALL,
                || causes::markers_excluded(dataset, leak),
            ),
        }
    }

    fn column(&self, test: &RiskTest) -> Option<Risk> {
        self.columns.first()?;
        let dataset = &self.suspects.dataset;
        let rule = cells::columns(dataset).into_iter().chain(cells::ids(dataset)).next();
        // Honest columns, such as a text's length, add a few points too.
        let minimum_drops = if rule.is_some() { SMALL_FALL } else { HUGE_FALL };
        test.if_rescoring_lowers(&self.shuffled, minimum_drops, || {
            causes::columns(dataset, rule.as_ref())
        })
    }

    fn oversampling(&self, test: &RiskTest) -> Option<Risk> {
        let found =
            self.suspects.oversampling.as_ref().filter(|found| found.inflates(test.rows))?;
        let repeats = found.repeats_among(test.rows);
        test.if_excluding_lowers(
            |row| repeats.contains(&row),
            SMALL_FALL,
            || causes::oversampling(found),
        )
    }
}
