//! What every check needs, and the fixes that checks offer.

use foldhash::HashSet;
use itertools::Itertools;
use spamlab_classifier::Classifier;
use spamlab_common::{Advice, Choice, Setting, Step, Task, advice};
use spamlab_evaluator::Recipe;
use spamlab_splitter::{By, Dataset, Part, Sizes, Split, SplitError};

use super::finding::{Evidence, Severity};
use crate::Specimen;
use crate::unsupported::Unsupported;

/// The label to give every message of a test side that has none, so that it can be audited.
pub const NO_LABEL: &str = "unlabelled";

pub(super) struct Context<'a> {
    pub(super) dataset: &'a Dataset,
    pub(super) split: Option<&'a Split>,
    /// The mail that a fix can work on: all of it, or the training side if the other has no labels.
    pub(super) labelled: &'a Dataset,
    /// Whether a label of that mail was oversampled, on either side.
    pub(super) is_oversampled: bool,
    pub(super) recipe: &'a Recipe<Classifier>,
    pub(super) seed: u64,
    /// How the audit was asked for. Its fixes keep that mail and those settings.
    pub(super) request: &'a Step,
}

impl Context<'_> {
    pub(super) fn evidence(
        &self,
        detail: impl Into<String>,
        rows: impl IntoIterator<Item = usize>,
    ) -> Evidence {
        let messages = rows.into_iter().map(|row| Specimen::at(self.dataset, row)).collect();
        Evidence { detail: detail.into(), messages }
    }

    /// One message of that class.
    pub(super) fn example_of(&self, class: usize) -> Vec<Evidence> {
        let row = self.dataset.all().rows().iter().copied().find(|&row| self.class(row) == class);
        vec![self.evidence("a message with that label", row)]
    }

    /// Repeats are a leak only across a split. If the test mail came later they are not, since a
    /// live filter also sees repeats.
    pub(super) fn severity_of_repeats(&self) -> Severity {
        match self.split {
            Some(split) if !split.is_in_time_order() => Severity::Leak,
            _ => Severity::Risk,
        }
    }

    pub(super) fn has_all_labels(&self) -> bool {
        std::ptr::eq(self.dataset, self.labelled)
    }

    pub(super) fn class(&self, row: usize) -> usize {
        self.dataset.class(row)
    }

    /// For each class, its number of messages in `part` with near copies counted once.
    pub(super) fn groups_per_class(&self, part: &Part) -> Vec<usize> {
        let mut met = HashSet::default();
        let mut rows = part.rows().to_vec();
        rows.retain(|&row| met.insert((self.dataset.groups().of(row), self.class(row))));
        self.dataset.label_counts(&rows)
    }

    /// A fix that works on any mail.
    pub(super) fn offer(&self, purpose: &str, task: Task, choice: Choice) -> Advice {
        advice![purpose, ": ", self.request.then(task, [choice])]
    }

    /// A fix that splits the mail again.
    pub(super) fn offer_split(&self, purpose: &str, by: By) -> Advice {
        let folder = match by {
            By::Similar => "clean".to_owned(),
            _ => format!("clean-by-{by}"),
        };
        let mut choices = vec![Setting::Output.to(folder), Setting::By.to(&by)];
        // Otherwise copies that were made for training would go to the test side too.
        let tried = if self.is_oversampled {
            choices.push(Setting::DropCopies.on());
            self.labelled.split_without_copies(&by, Sizes::default(), self.seed).map(drop)
        } else {
            self.labelled.check_split(&by, self.seed)
        };
        if_possible(purpose.into(), self.request.then(Task::Split, choices), tried)
    }

    /// A fix that scores one split, with the settings in `left_off` at their defaults.
    pub(super) fn offer_score(&self, purpose: impl Into<Advice>, left_off: &[Setting]) -> Advice {
        let step =
            left_off.iter().copied().fold(self.request.then(Task::Evaluate, []), Step::without);
        if_possible(purpose.into(), step, self.labelled.check_split(&By::Similar, self.seed))
    }

    /// A fix that takes these `texts` out of the mail, besides those that are removed already.
    pub(super) fn offer_removal(&self, texts: Vec<String>) -> Advice {
        let earlier =
            self.request.choices.iter().filter(|choice| choice.setting == Setting::Remove);
        let all = earlier.flat_map(Choice::values).map(str::to_owned).chain(texts).collect_vec();
        let request = &self.request.clone().with([Setting::Remove.to_each(&all)]);
        let without = Context { request, ..*self };
        match self.split {
            Some(_) => without
                .offer_split("If new mail will not have it, split again without it", By::Similar),
            None => without.offer_score("If new mail will not have it, score without it", &[]),
        }
    }
}

/// Offers `step` only if `tried` succeeded. Otherwise it says why the mail is not enough.
pub(super) fn if_possible<T>(purpose: Advice, step: Step, tried: Result<T, SplitError>) -> Advice {
    match tried.map_err(Unsupported::from) {
        Ok(_) => advice![purpose, ": ", step],
        Err(Unsupported(reason)) => {
            advice![purpose, format!(": collect more mail first. As it is, {reason}.")]
        }
    }
}
