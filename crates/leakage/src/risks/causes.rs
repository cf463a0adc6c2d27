//! What each risk says. Its headline is only the end of one: `falls.rs` puts the figures before it.

use spamlab_common::{Advice, Choice, Setting, Step, Task, advice};
use spamlab_corpus::figures::{count, percent};
use spamlab_evaluator::{Code, Risk};
use spamlab_splitter::Dataset;

use crate::Oversampling;
use crate::shortcuts::markers::Markers;
use crate::shortcuts::rule::Rule;

// The audit says these too.
pub(crate) const OTHER_SOURCES: &str = "The labels probably come from different sources, and a model can learn the source instead of the label.";
pub(crate) const SAME_SOURCE: &str =
    "Collect every label from the same source, or test on mail from another one.";
pub(crate) const KEEP_ONE: &str = "Keep one of each, and split all the mail again";

/// What was seen of a learner that [remembers](spamlab_classifier::Learner::remembers).
pub const REMEMBERS: &str = "Trained on swapped labels, this model still gives many of the same verdicts. So it answers from earlier training or from fixed rules, which may have come from the test mail.";

const WITHOUT_MARKERS: &str = "If new mail will not have it, train and test without it";

/// For what was seen, where saying so quotes the mail.
pub(crate) fn quoting_mail(seen: String) -> Advice {
    Advice::private(seen, "What was seen is redacted, since it quotes the mail.")
}

fn risk(
    code: Code,
    headline: impl Into<Advice>,
    message: impl Into<Advice>,
    fix: impl Into<Advice>,
) -> Risk {
    Risk {
        code,
        headline: headline.into(),
        message: message.into(),
        fix: fix.into(),
        without: None,
    }
}

pub(super) fn form(dataset: &Dataset, rule: &Rule) -> Risk {
    let message = format!("{}. {OTHER_SOURCES}", rule.describe(dataset));
    risk(Code::ShortcutForm, "the labels can be told apart by form alone", message, SAME_SOURCE)
}

/// Used when the model was asked again without the markers.
pub(super) fn markers_removed(dataset: &Dataset, markers: &Markers) -> Risk {
    risk(
        Code::ShortcutWord,
        advice!["without ", Advice::private(markers.name(), "text that gives the label away")],
        quoting_mail(format!(
            "{}. The lower score is the same model's, with such text removed from the test mail.",
            markers.describe(dataset)
        )),
        advice![WITHOUT_MARKERS, ": ", Setting::Remove.to_each(markers.texts())],
    )
}

/// Used when we have predictions but no model.
pub(super) fn markers_excluded(dataset: &Dataset, markers: &Markers) -> Risk {
    risk(
        Code::ShortcutWord,
        Advice::private(
            format!("without the mail that has {}", markers.name()),
            "without the mail whose text gives the label away",
        ),
        quoting_mail(format!("{}. The model may rely on that.", markers.describe(dataset))),
        split_again(WITHOUT_MARKERS, Setting::Remove.to_each(markers.texts())),
    )
}

pub(super) fn columns(dataset: &Dataset, rule: Option<&Rule>) -> Risk {
    let seen = rule.map_or_else(
        || "The model relies on columns other than the text".to_owned(),
        |rule| rule.describe(dataset),
    );
    risk(
        Code::ShortcutColumn,
        "with the other columns shuffled",
        quoting_mail(format!(
            "{seen}. The lower score is the same model's, with each test message given another \
             one's columns."
        )),
        "Keep out of the model any column that new mail will not have, or that was filled in after the label.",
    )
}

pub(super) fn quotes(quoted: usize, tested: usize) -> Risk {
    risk(
        Code::QuotedAcrossSplit,
        "without the mail that quotes or is quoted",
        format!(
            "{} of the {} test messages quote a training message, or are quoted in one, so the \
             model has seen much of their text.",
            count(quoted),
            count(tested)
        ),
        advice![
            "Cut the shared text from the mail. Or, if a column names each thread or campaign, \
             split the mail again with ",
            Setting::By.to("column:NAME"),
            "."
        ],
    )
}

pub(super) fn oversampling(found: &Oversampling) -> Risk {
    risk(
        Code::Oversampling,
        "without the oversampled copies",
        format!(
            "{} The test mail has these copies too, so its mix of labels is not the real one.",
            found.describe()
        ),
        split_again(KEEP_ONE, Setting::DropCopies.on()),
    )
}

/// The risk to the `accuracy` of such a learner.
pub fn trained_beforehand(accuracy: f64) -> Risk {
    risk(
        Code::TrainedBeforehand,
        format!("{}, but the model did not start blank", percent(accuracy)),
        REMEMBERS,
        "Make its fit forget everything that it knew, or score it on mail that did not exist when it was made.",
    )
}

fn split_again(purpose: &str, how: Choice) -> Advice {
    let step = Step::new(Task::Split).on(["CORPUS"]).with([Setting::Output.to("clean"), how]);
    advice![purpose, ": ", step]
}
