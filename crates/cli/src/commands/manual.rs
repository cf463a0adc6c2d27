//! The manual in the forms that shells and `man` read.

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::cli::failure::usage;
use crate::cli::output::print_lines;
use crate::cli::parser::Cli;

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "Examples:
  source <(spamlab completions bash)
  spamlab completions fish > ~/.config/fish/completions/spamlab.fish")]
pub(crate) struct Completions {
    /// The shell to write for
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "spamlab", &mut script);
        print_lines([String::from_utf8(script)?])
    }
}

/// Print a man page
#[derive(Args)]
#[command(after_help = "Examples:
  spamlab man | man -l -
  spamlab man evaluate > spamlab-evaluate.1")]
pub(crate) struct Man {
    /// The command whose page to print [default: the overview]
    command: Option<String>,
}

impl Man {
    pub(crate) fn run(self) -> Result<()> {
        let mut all = Cli::command().disable_help_subcommand(true);
        all.build();
        let command = match &self.command {
            Some(name) => all.find_subcommand(name).ok_or_else(|| {
                usage(format!("there is no command \"{name}\". See spamlab --help"))
            })?,
            None => &all,
        };
        let mut page = Vec::new();
        clap_mangen::Man::new(command.clone()).render(&mut page)?;
        print_lines([String::from_utf8(page)?])
    }
}
