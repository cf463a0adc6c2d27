//! The demo, the experiments and the lesson.

use std::num::NonZeroUsize;

use itertools::Itertools;
use spamlab_classifier::{Classifier, Learner, Measure};
use spamlab_common::{Setting, Syntax, Task};
use spamlab_evaluator::Recipe;
use spamlab_leakage::{Leaks, Story};
use spamlab_lesson::Lesson;
use spamlab_report::html::{self, PageSettings};

use crate::{Error, Mail, Options, Result};

/// The figures of the demo: 100% on training data, why, and then the honest score.
pub fn demo(mail: &Mail, options: &Options) -> Result<Story> {
    Story::of(mail.dataset(), measure(options)?, options.positive.clone(), options.seed)
        .map_err(|error| mail.with_rerun_command(error))
}

/// The figures of the interactive lesson. [`lesson_page`] makes its page. The lesson on a mailbox is
/// redacted, unless [`Options::allow_private`] is on.
pub fn lesson(mail: &Mail, options: &Options) -> Result<Lesson> {
    let measure = measure(options)?;
    let is_private = mail.is_private(options);
    let without_names = if is_private { mail.with_folders_hidden()? } else { None };
    let mail = without_names.as_ref().unwrap_or(mail);
    let mut lesson = Lesson::of(mail.dataset(), measure, options.positive.clone(), options.seed)
        .map_err(|error| mail.with_rerun_command(error))?;
    if is_private {
        lesson.redact();
    }
    Ok(lesson)
}

/// The page of a [`lesson`] on `mail`, whose chapters show commands for that mail.
pub fn lesson_page(lesson: Lesson, mail: &Mail, page: &PageSettings) -> String {
    let page = &PageSettings { redact: page.redact || lesson.is_redacted(), ..page.clone() };
    // The page adds these two itself, to the commands that take them.
    let mut typed = mail.step(Task::Demo).without(Setting::Headers).without(Setting::Similarity);
    if page.redact {
        typed.redact();
    }
    let corpus = (!mail.is_builtin()).then(|| Syntax::SHELL.arguments(&typed));
    html::workshop(lesson, corpus.as_deref(), page)
}

/// Commits each kind of leak on purpose, or `only` one of [`Leaks::names`], and prices it.
pub fn leaks(mail: &Mail, only: Option<&str>, options: &Options) -> Result<Leaks> {
    let recipe = recipe_for_leaks(options.classifier, only, options)?;
    Ok(Leaks::run(mail.dataset(), &recipe, options.seed, only)?)
}

/// As [`leaks`], for a classifier of your own. It is fitted afresh several hundred times.
pub fn leaks_of_learner(
    learner: impl Learner<Predictor: 'static>,
    mail: &Mail,
    only: Option<&str>,
    options: &Options,
) -> Result<Leaks> {
    let recipe = recipe_for_leaks(learner, only, options)?;
    Ok(Leaks::run_learner(mail.dataset(), &recipe, options.seed, only)?)
}

fn recipe_for_leaks<L>(learner: L, only: Option<&str>, options: &Options) -> Result<Recipe<L>> {
    only.map(check_experiment).transpose()?;
    Ok(Recipe { learner, positive: options.positive.clone(), cut: None })
}

pub(crate) fn check_experiment(name: &str) -> Result<()> {
    if Leaks::names().any(|known| known == name) {
        return Ok(());
    }
    let known = Leaks::names().join(", ");
    Err(Error::usage(format!("there is no experiment {name:?}. Choose one of {known}")))
}

pub(crate) fn measure(options: &Options) -> Result<Measure> {
    match options.classifier {
        Classifier::Neighbours { measure, k: NonZeroUsize::MIN } => Ok(measure),
        _ => Err(Error::usage(
            "the demo and the lesson are about the one nearest neighbour: choose overlap, jaccard or cosine, or run `spamlab compare`",
        )),
    }
}
