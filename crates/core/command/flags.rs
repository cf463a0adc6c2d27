//! Flags that several commands share. Each is made from its [`Setting`], so that it means the same
//! everywhere.

use std::path::PathBuf;

use clap::{Arg, ArgAction, value_parser};

use crate::Classifier;
use crate::advice::Setting::{self, *};
use crate::advice::Takes;
use crate::classifier::Learner;

pub(crate) const READING: &[Setting] =
    &[TextColumn, LabelColumn, Encoding, Headers, DropHeader, KeepHeader, Remove];
pub(crate) const SPLITTING: &[Setting] = &[By, TestSize, Folds];
pub(crate) const CLASSIFIER: &[Setting] = &[Setting::Classifier, Neighbours];
pub(crate) const VERDICT: &[Setting] = &[Positive, Threshold, MaxFalsePositiveRate];
pub(crate) const MEASURES: &[Setting] = &[All, Beta, Cost, Prevalence];
pub(crate) const PAGE: &[Setting] = &[Html, Redact, Force];

pub(crate) fn flags(groups: &[&[Setting]]) -> Vec<Arg> {
    let in_page = |setting| {
        if setting == Redact { flag(Redact).requires(Html.name()) } else { flag(setting) }
    };
    groups.concat().into_iter().map(in_page).collect()
}

/// Its id is the setting's name.
pub(crate) fn flag(setting: Setting) -> Arg {
    let (name, help, takes, heading) = setting.definition();
    let arg = Arg::new(name).help(help).help_heading(heading);
    let arg = match setting {
        Neighbours => arg.short('k'),
        Output => arg.long(name).short('o').required(true),
        Train | Test => arg.long(name).num_args(1..).action(ArgAction::Append),
        Setting::Classifier => {
            let names = Classifier::ALL.map(|one| one.name()).join(", ");
            arg.long(name)
                .help(format!("One of {names} [default: {}]", Classifier::default().name()))
        }
        _ => arg.long(name),
    };
    match takes {
        Takes::Nothing => arg.action(ArgAction::SetTrue),
        Takes::Number(placeholder) => arg.value_name(placeholder).allow_negative_numbers(true),
        Takes::Text(placeholder) => arg.value_name(placeholder),
        Takes::List(placeholder) | Takes::Texts(placeholder) => {
            arg.value_name(placeholder).action(ArgAction::Append)
        }
        Takes::Path(placeholder) => {
            arg.value_name(placeholder).value_parser(value_parser!(PathBuf))
        }
    }
}

/// For the demo and the lesson.
pub(crate) fn neighbour_classifier() -> Arg {
    flag(Setting::Classifier).help("overlap, jaccard or cosine [default: overlap]")
}

/// Paths that are given without a flag.
pub(crate) fn paths(id: &'static str, placeholder: &'static str, help: &'static str) -> Arg {
    Arg::new(id)
        .value_name(placeholder)
        .help(help)
        .action(ArgAction::Append)
        .value_parser(value_parser!(PathBuf))
}

pub(crate) fn corpus() -> Arg {
    let help = "Labelled mail: one or more PATH or LABEL=PATH (folders, mailboxes, tables, archives), or builtin";
    paths("corpus", "CORPUS", help)
}

pub(crate) fn corpus_or_builtin() -> Arg {
    corpus().help("Labelled mail: PATH or LABEL=PATH [default: builtin, the teaching corpus]")
}
