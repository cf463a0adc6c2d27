//! What each risk says.

use spamlab_common::{Advice, Choice, Setting, Step, Task, advice};
use spamlab_corpus::figures::count;
use spamlab_splitter::Dataset;

use super::verdicts::Cause;
use crate::Oversampling;
use crate::shortcuts::markers::Markers;
use crate::shortcuts::rule::Rule;

pub(super) fn form(dataset: &Dataset, rule: &Rule) -> Cause {
    Cause {
        code: "shortcut-form",
        phrase: "the labels can be told apart by form alone".into(),
        redacted_phrase: None,
        message: format!(
            "{}. The labels probably come from different sources, and a model can learn the source \
             instead of the label.",
            rule.describe(dataset)
        ),
        fix: "Collect every label from the same source, or test on mail from another one.".into(),
    }
}

/// Where the model was asked again without them.
pub(super) fn markers_removed(dataset: &Dataset, markers: &Markers) -> Cause {
    Cause {
        code: "shortcut-word",
        phrase: format!("without {}", markers.name()),
        redacted_phrase: Some("without text that gives the label away"),
        message: format!(
            "{}. The lower score is the same model's, with such text removed from the test mail.",
            markers.describe(dataset)
        ),
        fix: advice![
            "If new mail will not have it, train and test without it: ",
            Setting::Remove.to_each(&markers.texts())
        ],
    }
}

/// Where only the verdicts are at hand.
pub(super) fn markers_excluded(dataset: &Dataset, markers: &Markers) -> Cause {
    Cause {
        code: "shortcut-word",
        phrase: format!("without the mail that has {}", markers.name()),
        redacted_phrase: Some("without the mail whose text gives the label away"),
        message: format!("{}. The model may rely on that.", markers.describe(dataset)),
        fix: split_again(
            "If new mail will not have it, train and test without it",
            Setting::Remove.to_each(&markers.texts()),
        ),
    }
}

pub(super) fn columns(dataset: &Dataset, rule: Option<&Rule>) -> Cause {
    let seen = rule.map_or_else(
        || "The model relies on columns other than the text".to_owned(),
        |rule| rule.describe(dataset),
    );
    let phrase = "with the other columns shuffled";
    Cause {
        code: "shortcut-column",
        phrase: phrase.into(),
        redacted_phrase: Some(phrase),
        message: format!(
            "{seen}. The lower score is the same model's, with each test message given another \
             one's columns."
        ),
        fix: "Keep out of the model any column that new mail will not have, or that was filled in after the label.".into(),
    }
}

pub(super) fn quotes(quoted: usize, tested: usize) -> Cause {
    Cause {
        code: "quoted-across-split",
        phrase: "without the mail that quotes or is quoted".into(),
        redacted_phrase: None,
        message: format!(
            "{} of the {} test messages quote a training message, or are quoted in one, so the \
             model has seen much of their text.",
            count(quoted),
            count(tested)
        ),
        fix: advice![
            "Cut the shared text from the mail. Or, if a column names each thread or campaign, \
             split the mail again with ",
            Setting::By.to("column:NAME"),
            "."
        ],
    }
}

pub(super) fn oversampling(found: &Oversampling) -> Cause {
    Cause {
        code: "oversampling",
        phrase: "without the oversampled copies".into(),
        redacted_phrase: None,
        message: format!(
            "{} The test mail has these copies too, so its mix of labels is not the real one.",
            found.describe()
        ),
        fix: split_again(
            "Keep one of each, and split all the mail again",
            Setting::DropCopies.on(),
        ),
    }
}

fn split_again(purpose: &str, how: Choice) -> Advice {
    advice![
        purpose,
        ": ",
        Step::new(Task::Split).on(["CORPUS"]).with([Setting::Output.to("clean"), how])
    ]
}
