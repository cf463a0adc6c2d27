//! Each flag is made from its [`Setting`], so that it means the same in every subcommand.

use std::path::PathBuf;

use clap::{Arg, ArgAction, value_parser};

use crate::Classifier;
use crate::advice::Setting::{self, *};
use crate::advice::Takes;
use crate::classifier::Learner;

/// Its id is the setting's name.
pub(crate) fn flag(setting: Setting) -> Arg {
    let (name, help, takes, heading) = setting.definition();
    let arg = Arg::new(name).long(name).help(help).help_heading(heading);
    let arg = match setting {
        Neighbours => arg.long(None).short('k'),
        Output => arg.short('o').required(true),
        Train => arg.num_args(1..).action(ArgAction::Append).requires(Test.name()),
        Test => arg.num_args(1..).action(ArgAction::Append),
        Text => arg.allow_hyphen_values(true),
        Setting::Classifier => {
            let names = Classifier::ALL.map(|one| one.name()).join(", ");
            arg.help(format!("One of {names} [default: {}]", Classifier::default().name()))
        }
        _ => arg,
    };
    match takes {
        Takes::Nothing => arg.action(ArgAction::SetTrue),
        Takes::Number(placeholder) => arg.value_name(placeholder).allow_negative_numbers(true),
        Takes::Text(placeholder) => arg.value_name(placeholder),
        Takes::List(placeholder) | Takes::Texts(placeholder) => {
            arg.value_name(placeholder).action(ArgAction::Append)
        }
        Takes::Input(placeholder) | Takes::Path(placeholder) => {
            arg.value_name(placeholder).value_parser(value_parser!(PathBuf))
        }
    }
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
    paths("corpus", "CORPUS", help).required(true)
}
