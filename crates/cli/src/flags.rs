//! Flags that several commands share, so that each means the same everywhere.

use std::num::NonZeroUsize;

use anyhow::Result;
use clap::Args;
use spamlab::report::terminal::Detail;
use spamlab::{By, Classifier, Label, Options};

use crate::cli::failure::usage;
use crate::cli::output::progress;

pub(crate) const CORPUS_HELP: &str = "Labelled mail: one or more PATH or LABEL=PATH (folders, mailboxes, tables, archives), or builtin";
pub(crate) const BY_HELP: &str =
    "What stays on one side: similar, sender, column:NAME, time or random";

/// A group of flags.
pub(crate) trait Flags {
    fn apply(&self, options: &mut Options) -> Result<()>;
}

/// The library's options as `groups` set them.
pub(crate) fn options(groups: &[&dyn Flags]) -> Result<Options> {
    let mut options = Options { progress: Some(progress::bar()), ..Options::default() };
    groups.iter().try_for_each(|group| group.apply(&mut options))?;
    Ok(options)
}

#[derive(Args, Clone, Copy)]
pub(crate) struct Seed {
    /// The same mail and seed give the same result everywhere
    #[arg(long = "seed", value_name = "N", default_value_t = 0)]
    value: u64,
}

impl Flags for Seed {
    fn apply(&self, options: &mut Options) -> Result<()> {
        options.seed = self.value;
        Ok(())
    }
}

#[derive(Args)]
pub(crate) struct Positive {
    /// The label being looked for [default: the spam-like one, or 1 of 0 and 1]
    #[arg(id = "positive", long, value_name = "LABEL", value_parser = label)]
    label: Option<Label>,
}

impl Flags for Positive {
    fn apply(&self, options: &mut Options) -> Result<()> {
        options.positive = self.label.clone();
        Ok(())
    }
}

#[derive(Args)]
pub(crate) struct ClassifierFlags {
    /// overlap, jaccard, cosine, bayes, linear or majority [default: overlap]
    #[arg(long, value_name = "NAME", help_heading = "Classifier")]
    classifier: Option<Classifier>,
    /// How many neighbours vote [default: 1]
    #[arg(short, value_name = "N", value_parser = voters, help_heading = "Classifier")]
    k: Option<NonZeroUsize>,
}

impl Flags for ClassifierFlags {
    fn apply(&self, options: &mut Options) -> Result<()> {
        let classifier = self.classifier.unwrap_or_default();
        let with_k = self.k.map_or(Some(classifier), |k| classifier.with_k(k));
        options.classifier = with_k.ok_or_else(|| {
            usage("-k is for overlap, jaccard and cosine: the other classifiers have no neighbours")
        })?;
        Ok(())
    }
}

/// For the demo and the lesson.
#[derive(Args)]
pub(crate) struct NeighbourFlag {
    /// overlap, jaccard or cosine [default: overlap]
    #[arg(long, value_name = "NAME")]
    classifier: Option<Classifier>,
}

impl Flags for NeighbourFlag {
    fn apply(&self, options: &mut Options) -> Result<()> {
        options.classifier = self.classifier.unwrap_or_default();
        match options.classifier {
            Classifier::Neighbours { .. } => Ok(()),
            _ => Err(usage(
                "this is about nearest neighbours: choose overlap, jaccard or cosine, or run `spamlab compare`",
            )),
        }
    }
}

#[derive(Args)]
pub(crate) struct CutFlags {
    #[command(flatten)]
    positive: Positive,
    /// Say positive when the score exceeds this [default: 0]
    #[arg(long, value_name = "SCORE", allow_negative_numbers = true, value_parser = finite, help_heading = "Classifier")]
    threshold: Option<f64>,
    /// Choose the threshold on validation folds, to lose at most this share of real mail
    #[arg(long, value_name = "SHARE", value_parser = share_from_zero, conflicts_with = "threshold", help_heading = "Classifier")]
    max_false_positive_rate: Option<f64>,
}

impl Flags for CutFlags {
    fn apply(&self, options: &mut Options) -> Result<()> {
        options.threshold = self.threshold;
        options.max_false_positive_rate = self.max_false_positive_rate;
        self.positive.apply(options)
    }
}

#[derive(Args)]
pub(crate) struct SplitFlags {
    #[arg(long, help = BY_HELP, default_value_t, help_heading = "Split")]
    by: By,
    /// Hold out this share once, such as 0.2
    #[arg(long, value_name = "SHARE", value_parser = share, help_heading = "Split")]
    test_size: Option<f64>,
    /// Hold every message out once, in this many folds
    #[arg(long, value_name = "N", conflicts_with = "test_size", help_heading = "Split")]
    #[arg(value_parser = clap::value_parser!(u16).range(2..=1000))]
    folds: Option<u16>,
}

impl Flags for SplitFlags {
    fn apply(&self, options: &mut Options) -> Result<()> {
        options.by = self.by.clone();
        options.test_size = self.test_size;
        options.folds = self.folds.map(usize::from);
        Ok(())
    }
}

#[derive(Args)]
pub(crate) struct MeasureFlags {
    /// Show every measure
    #[arg(long, help_heading = "Measures")]
    all: bool,
    /// Show F-beta, in which recall weighs this many times precision [default: 0.5]
    #[arg(long, value_name = "B", value_parser = weight, help_heading = "Measures")]
    beta: Option<f64>,
    /// Show the total cost ratio, with one lost real mail as bad as this many spams [default: 1]
    #[arg(long, value_name = "N", value_parser = weight, help_heading = "Measures")]
    cost: Option<f64>,
    /// Restate precision for mail of which this share is spam
    #[arg(long, value_name = "SHARE", value_parser = share, help_heading = "Measures")]
    prevalence: Option<f64>,
}

impl Flags for MeasureFlags {
    fn apply(&self, options: &mut Options) -> Result<()> {
        options.beta = self.beta;
        options.cost = self.cost;
        options.prevalence = self.prevalence;
        Ok(())
    }
}

impl MeasureFlags {
    pub(crate) fn detail(&self) -> Detail {
        let mut detail = Detail::default();
        detail.all = self.all;
        detail.f_beta = self.beta.is_some();
        detail.cost = self.cost.is_some();
        detail
    }
}

pub(crate) fn label(text: &str) -> Result<Label, &'static str> {
    if text.trim().is_empty() { Err("a label cannot be empty") } else { Ok(Label::new(text)) }
}

pub(crate) fn finite(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("give a number, such as 0.5")
}

fn voters(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "give a whole number from 1, such as 3")
}

fn weight(text: &str) -> Result<f64, &'static str> {
    finite(text)
        .ok()
        .filter(|&number| number > 0.0 && number <= 1e9)
        .ok_or("give a number above 0, such as 9")
}

const SHARE_ADVICE: &str = "give a share between 0 and 1, such as 0.2 or 20%";

fn share_from_zero(text: &str) -> Result<f64, &'static str> {
    let share =
        text.strip_suffix('%').map_or_else(|| finite(text), |percent| Ok(finite(percent)? / 100.0));
    share.ok().filter(|share| (0.0..1.0).contains(share)).ok_or(SHARE_ADVICE)
}

pub(crate) fn share(text: &str) -> Result<f64, &'static str> {
    share_from_zero(text).ok().filter(|&share| share > 0.0).ok_or(SHARE_ADVICE)
}
