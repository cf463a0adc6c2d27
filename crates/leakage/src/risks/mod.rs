//! The audit's quick checks, applied to one score: what may inflate it, and what is left without that.

mod verdicts;


use foldhash::{HashMap, HashSet};
use spamlab_advice::{Setting, advice};
use spamlab_classifier::{Model, Prediction, Predictor};
use spamlab_corpus::Message;
use spamlab_corpus::figures::count;
use spamlab_evaluator::{Answers,MeasureSettings, Outcomes, Report, Risk};
use spamlab_splitter::{Dataset, Part, Quotes, Split, Test};

pub(crate) use self::verdicts::LEAST_FALL_IN_ACCURACY; use self::verdicts::{ANY_FALL, Cause, LARGE_FALL, LARGE_FALL_IN_A_LABEL, Verdicts};
use crate::Oversampling;
use crate::shortcuts::markers::Markers;
use crate::shortcuts::rule::Rule;
use crate::shortcuts::{cells, form};

/// What might inflate a score on some mail. It is found once, and serves every classifier.
pub struct Suspects {
    dataset: Dataset,
    markers: Option<Markers>,
    form: Option<Rule>,
    oversampling: Option<Oversampling>,
    quotes: Option<Quotes>,
}

/// One classifier's test of the [`Suspects`]. Show it each fold, then ask for the risks.
pub struct RiskCheck<'a> {
    suspects: &'a Suspects,
    /// The test rows that quote training mail, or are quoted in it.
    quoted: HashSet<usize>,
    /// Verdicts by row, with the markers removed. `None` if the model cannot be asked again.
    unmarked: Option<HashMap<usize, Prediction>>,
    /// A column that gives the label away, and the verdicts with the columns shuffled.
    column: Option<(Rule, HashMap<usize, Prediction>)>,
}

impl Suspects {
    /// Looks at all of `dataset`, test mail too. What it finds never changes a verdict.
    pub fn among(dataset: &Dataset) -> Suspects {
        let markers = Markers::find(dataset);
let form = form::rules(dataset, markers.as_ref()).into_iter().next();
let oversampling = Oversampling::find(dataset, None);
        Suspects { dataset: dataset.clone(), markers, form, oversampling, quotes: None } }

/// Likewise, where `dataset` is to be split: it also finds the messages that quote each other.
pub fn across_splits(dataset: &Dataset) -> Suspects {
// Found here, so that the two threads below do not each search for them.
dataset.groups();
let (suspects, quotes) = rayon::join(|| Suspects::among(dataset), || Quotes::among(dataset));
Suspects { quotes: Some(quotes), ..suspects }
}

    /// For a classifier that reads the table's other columns, or only the text.
    pub fn check(&self, reads_columns: bool) -> RiskCheck<'_> {
        let rules = [cells::columns, cells::ids].into_iter().filter(|_| reads_columns);
        let column = rules.flat_map(|find| find(&self.dataset)).next().map(|rule| (rule, HashMap::default()));
        RiskCheck { suspects: self, quoted: HashSet::default(), unmarked: None, column }
    }
}

impl RiskCheck<'_> {
    /// For a split and the model that was trained on it.
pub fn add_fold<P: Predictor>(&mut self, model: &Model<P>, split: &Split) { self.add_split(split); self.add_model(model, &split.test); }

/// For a split whose model is not at hand. It looks for quotes across it.
    pub fn add_split(&mut self, split: &Split) {
        let Some(quotes) = &self.suspects.quotes else { return };
        let partners = split.test.rows().iter().zip(quotes.across(split));
        self.quoted.extend(partners.filter_map(|(&row, partner)| partner.and(Some(row))));
    }

    /// Asks the model about its test mail again, without the shortcuts.
    fn add_model<P: Predictor>(&mut self, model: &Model<P>, test: &Part) {
        if let Some(markers) = &self.suspects.markers {
            self.unmarked.get_or_insert_default().extend(markers.verdicts_without(model, test));
        }
        if let Some((_, verdicts)) = &mut self.column {
            // Messages are ordered by a hash, so the one half the list away is a random other one.
            let others = test.rows().iter().cycle().skip(test.len() / 2);
            let shuffled = |(own, &other): (&Message, &usize)| Message { columns: test.dataset().messages()[other].columns.clone(), ..own.clone() };
            let messages = Vec::from_iter(test.messages().zip(others).map(shuffled));
            verdicts.extend(test.rows().iter().copied().zip(model.classify(&messages, None)));
        }
    }

    /// For a model whose training mail is not at hand.
    pub fn add_saved_model(&mut self, model: &Model, test: &Test) {
        let quoting = test.rows().iter().zip(test.quotes_any_of(model.seen()));
        self.quoted.extend(quoting.filter_map(|(&row, quotes)| quotes.then_some(row)));
        self.add_model(model, test);
    }

    /// The report on our own `answers`, with its risks.
pub fn report(&self, answers: &Answers, measures: &MeasureSettings) -> Report {
let (report, rows) = (answers.report(measures), answers.rows());
Report { risks: self.risks(&report, &answers.outcomes(), &rows, measures), ..report }
}

/// The risks to `report`, the worst first. It was made from `outcomes`, which are of these `rows`.
    pub fn risks(&self, report: &Report, outcomes: &Outcomes, rows: &[usize], measures: &MeasureSettings) -> Vec<Risk> {
        let verdicts = Verdicts { report, outcomes, rows, measures };
        let checks = [Self::form, Self::markers, Self::column, Self::quotes, Self::oversampling];
        let mut risks = Vec::from_iter(checks.iter().filter_map(|check| check(self, &verdicts)));
        let left = |risk: &Risk| risk.without.as_ref().map_or(0.0, |without| without.accuracy);
        risks.sort_by(|a, b| left(a).total_cmp(&left(b)));
        risks
    }

    fn form(&self, verdicts: &Verdicts) -> Option<Risk> {
        let Suspects { dataset, form, .. } = self.suspects;
        let seen = form.as_ref()?.describe(dataset);
        let cause = Cause {
            code: "shortcut-form",
            message: format!("{seen}. They probably come from different sources, and a model can learn the source instead of the label."),
            fix: "Collect every label from the same source, or test on mail from another one.".into(),
        };
        Some(verdicts.in_any_case("the labels can be told apart by form alone", cause))
    }

    fn markers(&self, verdicts: &Verdicts) -> Option<Risk> {
        let (dataset, markers) = (&self.suspects.dataset, self.suspects.markers.as_ref()?);
        let cause = |how: &str| Cause {
            code: "shortcut-word",
            message: format!("{}. {how}", markers.rules(dataset, 1)[0].describe(dataset)),
            fix: advice!["If new mail will not have it, train and test without it: ", Setting::Remove.to_each(&markers.texts())],
        };
        let names = [markers.name(), "text that gives the label away".into()];
        match &self.unmarked {
            Some(unmarked) => verdicts.if_lower_with(unmarked, names.map(|name| format!("without {name}")), || cause("The lower score is the same model's, with that text removed from the test mail.")),
            None => verdicts.if_lower_without(|row| markers.are_in(dataset, row), LARGE_FALL_IN_A_LABEL, names.map(|name| format!("on the mail without {name}")), || cause("The model may rely on that.")),
        }
    }

    fn column(&self, verdicts: &Verdicts) -> Option<Risk> {
        let (rule, shuffled) = self.column.as_ref()?;
        let names = ["with the other columns shuffled"; 2].map(str::to_owned);
        verdicts.if_lower_with(shuffled, names, || Cause {
            code: "shortcut-column",
            message: format!("{}. The lower score is that of the same model, with each test message given another one's columns.", rule.describe(&self.suspects.dataset)),
            fix: "If new mail will not have it, keep it out of the model.".into(),
        })
    }

    fn quotes(&self, verdicts: &Verdicts) -> Option<Risk> { quotes(verdicts, &self.quoted) }

fn oversampling(&self, verdicts: &Verdicts) -> Option<Risk> {
        let oversampling = self.suspects.oversampling.as_ref().filter(|found| found.inflates(verdicts.rows))?;
        let repeats = oversampling.repeats_among(verdicts.rows);
        let names = ["without the oversampled copies"; 2].map(str::to_owned);
        verdicts.if_lower_without(|row| repeats.contains(&row), ANY_FALL, names, || Cause {
            code: "oversampling",
            message: format!("{} The test mail has these copies too, so its mix of labels is not the real one.", oversampling.describe()),
            fix: advice!["Split again, keeping one of each, with ", Setting::DropCopies.on(), "."],
        })
    }
}

/// The risk from quotes alone, where these rows of `answers` are `quoted`.
pub(crate) fn of_quotes(answers: &Answers, quoted: &HashSet<usize>) -> Option<Risk> {
let (measures, outcomes) = (&MeasureSettings { bootstrap: false, ..MeasureSettings::default() }, &answers.outcomes());
quotes(&Verdicts { report: &outcomes.report(measures), outcomes, rows: &answers.rows(), measures }, quoted)
}

fn quotes(verdicts: &Verdicts, quoted: &HashSet<usize>) -> Option<Risk> {
let names = ["without the mail that quotes or is quoted"; 2].map(str::to_owned);
verdicts.if_lower_without(|row| quoted.contains(&row), LARGE_FALL, names, || Cause {
code: "quoted-across-split",
message: format!("{} of the {} test messages quote a training message, or are quoted in one, so the model has seen much of their text.", count(quoted.len()), count(verdicts.rows.len())),
fix: advice!["Cut the quoted text from the replies, or keep each thread on one side with ", Setting::By.to("column:NAME"), "."],
})
}
