use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::cli::commands::*;

const AFTER_HELP: &str = "\
Start with:
  spamlab demo

Exit status: 0 done, 1 bad input or I/O, 2 wrong usage, 3 copies across a given split.";

/// Train a spam classifier, score it honestly, and see how leaks inflate the score
#[derive(Parser)]
#[command(name = "spamlab", version, after_help = AFTER_HELP, max_term_width = 100)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Threads to use; results never depend on it [default: one a core]
    #[arg(long, global = true, value_name = "N", display_order = 900)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=512))]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    Demo(demo::Demo),
    Inspect(inspect::Inspect),
    Split(split::SplitCommand),
    Train(train::Train),
    Classify(classify::Classify),
    Evaluate(evaluate::Evaluate),
    Compare(compare::Compare),
    Score(score::Score),
    Label(label::LabelCommand),
    Audit(audit::AuditCommand),
    Leaks(leaks::LeaksCommand),
    Workshop(workshop::Workshop),
    Challenge(challenge::ChallengeCommand),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Cli {
    pub(crate) fn run(self) -> Result<()> {
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
        }
        match self.command {
            Command::Demo(command) => command.run(),
            Command::Inspect(command) => command.run(),
            Command::Split(command) => command.run(),
            Command::Train(command) => command.run(),
            Command::Classify(command) => command.run(),
            Command::Evaluate(command) => command.run(),
            Command::Compare(command) => command.run(),
            Command::Score(command) => command.run(),
            Command::Label(command) => command.run(),
            Command::Audit(command) => command.run(),
            Command::Leaks(command) => command.run(),
            Command::Workshop(command) => command.run(),
            Command::Challenge(command) => command.run(),
            Command::Completions(command) => command.run(),
            Command::Man(command) => command.run(),
        }
    }
}
