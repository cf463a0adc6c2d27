//! The one table of the measures' names and meanings. The terminal prints it, and the pages
//! receive it as data.

use serde::Serialize;
use spamlab_common::Advice;
use spamlab_corpus::Label;
use spamlab_evaluator::{Interval, Report};
use ts_rs::TS;

use crate::figures::{percent, range};
use crate::wording::{Wording, short_name};

/// When a measure is shown.
#[derive(Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Rank {
    Headline,
    Usual,
    OnRequest,
    /// It does not apply to this report.
    Absent,
}

#[derive(Serialize, TS)]
pub(crate) struct MeasureRow {
    /// As in a report's JSON.
    pub(crate) key: &'static str,
    /// With its other name in brackets, where it has one.
    pub(crate) title: String,
    pub(crate) name: String,
    /// To follow the value.
    pub(crate) meaning: String,
    pub(crate) rank: Rank,
    pub(crate) value: String,
    pub(crate) interval: Option<String>,
    /// The meaning, or else why the value is undefined.
    pub(crate) note: Advice,
}

#[derive(Clone, Copy)]
enum Figure {
    Share(Option<f64>),
    /// One that is worth quoting far below 1%.
    TinyShare(Option<f64>),
    Number(Option<f64>),
}

/// In the order in which they are shown. A measure that is easy to cheat alone, such as
/// precision, is next to the one that exposes the cheat.
#[rustfmt::skip]
pub(crate) fn of(report: &Report) -> Vec<MeasureRow> {
    use Rank::{Absent, Headline, OnRequest, Usual};
    use Figure::{Number, Share, TinyShare};

    let stand_in = Label::new("positive");
    let Wording { positive, mail, hit, pass, .. } = Wording::of(report.positive.as_ref().unwrap_or(&stand_in));
    let if_positive = |rank| if report.positive.is_some() { rank } else { Absent };
    let (headline, usual, on_request) = (if_positive(Headline), if_positive(Usual), if_positive(OnRequest));
    let macro_f1 = if report.positive.is_none() { Headline } else { Absent };
    let restated = if report.prevalence.is_some() { headline } else { Absent };
    let (baseline, beta, cost) = (short_name(&report.baseline_label), report.beta, report.cost);
    let prevalence = report.prevalence.map_or("another share".to_owned(), percent);

    // A row to a line, so that it reads as the table that it is.
    let table: [(&str, &str, Rank, Figure, &str); 18] = [
        ("accuracy", "accuracy", Headline, Share(Some(report.accuracy)), "of all verdicts were right"),
        ("baseline_accuracy", "baseline", Headline, Share(Some(report.baseline_accuracy)), &format!("from always saying {baseline}")),
        ("macro_f1", "macro F1", macro_f1, Share(report.averages.f1), "every label counting equally"),
        ("precision", "precision", headline, Share(report.precision), &format!("of those called {positive} were {positive}")),
        ("precision_at_prevalence", "precision, restated", restated, Share(report.precision_at_prevalence), &format!("if {prevalence} of mail is {positive}")),
        ("recall", "recall (sensitivity)", headline, Share(report.recall), &format!("of the {mail} was {hit}")),
        ("specificity", "specificity", usual, Share(report.specificity), &format!("of the rest was {pass}")),
        ("f1", "F1", usual, Share(report.f1), "precision and recall in one"),
        ("f_beta", &format!("F{beta}"), on_request, Share(report.f_beta), &format!("recall weighs {beta} times precision")),
        ("total_cost_ratio", "total cost ratio", on_request, Number(report.total_cost_ratio), &format!("above 1 beats no filter; cost {cost}")),
        ("ham_misclassification_rate", "hm%", on_request, Share(report.ham_misclassification_rate), &format!("of the rest was called {positive}")),
        ("spam_misclassification_rate", "sm%", on_request, Share(report.spam_misclassification_rate), &format!("of the {mail} was missed")),
        ("roc_auc", "ROC area", on_request, Number(report.roc_auc), "0.5 is guessing"),
        ("one_minus_roc_auc", "1-ROCA%", on_request, TinyShare(report.one_minus_roc_auc), "of pairs are in the wrong order"),
        ("pr_auc", "PR area", on_request, Number(report.pr_auc), "precision, averaged over recall"),
        ("balanced_accuracy", "balanced accuracy", OnRequest, Share(report.balanced_accuracy), "mean recall over the labels"),
        ("mcc", "MCC", OnRequest, Number(report.mcc), "1 is perfect, 0 is guessing"),
        ("kappa", "kappa", OnRequest, Number(report.kappa), "agreement beyond chance"),
    ];
    let measure = |(key, title, rank, value, meaning): (&'static str, &str, Rank, Figure, &str)| MeasureRow {
        key,
        title: title.to_owned(),
        name: title.split(" (").next().unwrap_or(title).to_owned(),
        meaning: meaning.to_owned(),
        rank,
        value: value.text().unwrap_or_else(|| "undefined".to_owned()),
        interval: report.intervals.get(key).map(|&ends| value.interval_text(ends)),
        note: report.undefined.get(key).cloned().unwrap_or_else(|| meaning.into()),
    };
    table.into_iter().map(measure).collect()
}

impl Figure {
    fn text(self) -> Option<String> {
        match self {
            Figure::Share(share) => share.map(percent),
            Figure::TinyShare(share) => share.map(|share| format!("{:.3}%", 100.0 * share)),
            Figure::Number(number) => number.map(|number| format!("{number:.3}")),
        }
    }

    fn interval_text(self, [low, high]: Interval) -> String {
        match self {
            Figure::Share(_) => range([low, high]),
            Figure::TinyShare(_) => format!("{:.2}–{:.2}%", 100.0 * low, 100.0 * high),
            // A dash beside a minus sign cannot be read.
            Figure::Number(_) if low < 0.0 => format!("{low:.3} to {high:.3}"),
            Figure::Number(_) => format!("{low:.3}–{high:.3}"),
        }
    }
}
