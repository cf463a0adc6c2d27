//! The manual in the forms that shells and `man` read.

use anyhow::Result;
use clap::{Command, arg, value_parser};
use clap_complete::Shell;

use crate::command::failure::usage;
use crate::command::output::print_lines;
use crate::command::run::Invocation;

const COMPLETIONS_EXAMPLES: &str = "Examples:
  source <(spamlab completions bash)
  spamlab completions fish > ~/.config/fish/completions/spamlab.fish";
const MAN_EXAMPLES: &str = "Examples:
  spamlab man | man -l -
  spamlab man evaluate > spamlab-evaluate.1";

pub(super) fn completions_parser() -> Command {
    let shell = arg!(shell: <SHELL> "The shell to write for").value_parser(value_parser!(Shell));
    Command::new("completions")
        .about("Print a completion script for a shell")
        .after_help(COMPLETIONS_EXAMPLES)
        .arg(shell)
}

pub(super) fn completions(run: Invocation, mut all: Command) -> Result<()> {
    let (shell, mut script) =
        (run.one::<Shell>("shell").expect("the parser requires it"), Vec::new());
    clap_complete::generate(shell, &mut all, "spamlab", &mut script);
    print_lines([String::from_utf8(script)?])
}

pub(super) fn man_parser() -> Command {
    let name = arg!(command: [COMMAND] "The command whose page to print [default: the overview]");
    Command::new("man").about("Print a man page").after_help(MAN_EXAMPLES).arg(name)
}

pub(super) fn man(run: Invocation, all: Command) -> Result<()> {
    let mut all = all.disable_help_subcommand(true);
    all.build();
    let command = match run.one::<String>("command") {
        Some(name) => all
            .find_subcommand(&name)
            .ok_or_else(|| usage(format!("there is no command \"{name}\". See spamlab --help")))?,
        None => &all,
    };
    let mut page = Vec::new();
    clap_mangen::Man::new(command.clone()).render(&mut page)?;
    print_lines([String::from_utf8(page)?])
}
