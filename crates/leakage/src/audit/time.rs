//! Training mail newer than test mail, and labels that come from different periods.

use itertools::Itertools;
use spamlab_common::{Setting, Task};
use spamlab_corpus::Date;
use spamlab_corpus::figures::{self, percent};
use spamlab_evaluator::Code;
use spamlab_splitter::By;

use super::context::Context;
use super::finding::{Finding, Severity};

/// Labels are from different periods when their dates' distributions are this far apart at some
/// moment (the Kolmogorov-Smirnov distance), and further than luck would put them.
const FAR_APART: f64 = 0.3;
/// The test's critical value at one chance in a thousand.
const CRITICAL_VALUE: f64 = 1.95;

/// The dated rows among `rows`, oldest first.
fn dated(cx: &Context, rows: &[usize]) -> Vec<(Date, usize)> {
    let dated = rows.iter().filter_map(|&row| Some((cx.dataset.dates()[row]?, row)));
    dated.sorted_by_key(|&(date, _)| date).collect()
}

pub(super) fn future(cx: &Context) -> Option<Finding> {
    let split = cx.split?;
    let (train, test) = (dated(cx, split.train.rows()), dated(cx, split.test.rows()));
    let (&(first_test, test_row), &(last_train, train_row)) = (test.first()?, train.last()?);
    let count = train.iter().filter(|&&(date, _)| date > first_test).count();
    (count > 0).then(|| Finding {
        code: Code::TrainingOnTheFuture,
        kind: Severity::Risk,
        title: "Training mail newer than test mail",
        count,
        message: format!("{} of the {} dated training messages are newer than the oldest test message.", figures::count(count), figures::count(train.len())).into(),
        why: "Mail changes over time, and a real filter never has later mail to learn from. This matters if the score is meant for next month's mail.",
        fix: cx.offer_split("To measure it on later mail", By::Time),
        price: None,
        examples: vec![cx.evidence(format!("training from {}, test from {}", last_train.day(), first_test.day()), [train_row, test_row])],
    })
}

pub(super) fn periods(cx: &Context) -> Option<Finding> {
    let dataset = cx.dataset;
    let dated = dated(cx, dataset.all().rows());
    let cuts = (0..dataset.labels().len()).filter_map(|class| widest_gap(cx, &dated, class));
    let cut = cuts.max_by(|a, b| a.gap().total_cmp(&b.gap()))?;
    Some(Finding {
        code: Code::LabelsFromDifferentPeriods,
        kind: Severity::Risk,
        title: "Labels from different periods",
        count: cut.messages as usize,
        message: format!(
            "By {}, {} of the \"{}\" messages had arrived, and {} of the others.",
            cut.date.day(),
            percent(cut.own_share),
            dataset.labels()[cut.class],
            percent(cut.other_share),
        )
        .into(),
        why: "A model can tell the labels apart by the year's words and news, which will not work once both arrive together.",
        fix: cx.offer(
            "Collect every label over the same period. To see the effect",
            Task::Leaks,
            Setting::Only.to("future"),
        ),
        price: None,
        examples: cx.example_of(cut.class),
    })
}

/// The shares of one label and of the others that had arrived by a date.
struct Cut {
    class: usize,
    /// How many of its messages have a date.
    messages: f64,
    date: Date,
    own_share: f64,
    other_share: f64,
}

impl Cut {
    fn gap(&self) -> f64 {
        (self.own_share - self.other_share).abs()
    }
}

fn widest_gap(cx: &Context, dated: &[(Date, usize)], class: usize) -> Option<Cut> {
    let own_in = |rows: &[(Date, usize)]| {
        rows.iter().filter(|&&(_, row)| cx.class(row) == class).count() as f64
    };
    let (all_own, all_others) = (own_in(dated), dated.len() as f64 - own_in(dated));
    let (mut own, mut others) = (0.0, 0.0);
    let cuts = dated.chunk_by(|a, b| a.0 == b.0).map(|moment| {
        own += own_in(moment);
        others += moment.len() as f64 - own_in(moment);
        Cut {
            class,
            messages: all_own,
            date: moment[0].0,
            own_share: own / all_own,
            other_share: others / all_others,
        }
    });
    let by_luck = CRITICAL_VALUE * (1.0 / all_own + 1.0 / all_others).sqrt();
    cuts.max_by(|a, b| a.gap().total_cmp(&b.gap()))
        .filter(|cut| cut.gap() >= FAR_APART.max(by_luck))
}
