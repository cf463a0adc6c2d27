use std::ffi::OsString;

use anyhow::Result;
use clap::Args;
use spamlab::report::terminal;

use crate::cli::flags::{self, CORPUS_HELP};
use crate::cli::input::{ReadFlags, sources};
use crate::cli::output::{print, print_json, print_lines, tell, warn};

/// Show what was read, guessed and skipped
#[derive(Args)]
#[command(after_help = "Examples:
  spamlab inspect mail/
  spamlab inspect spam.csv --encoding windows-1252 --records")]
pub(crate) struct Inspect {
    #[arg(required = true, help = CORPUS_HELP)]
    corpus: Vec<OsString>,
    /// Print every message with its words, as JSON Lines
    #[arg(long)]
    records: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadFlags,
}

impl Inspect {
    pub(crate) fn run(self) -> Result<()> {
        let messages = spamlab::inspect(sources(&self.corpus), &flags::options(&[&self.read])?)?;
        if self.records {
            tell(&messages.notes);
            return print_lines(messages.records());
        }
        let inspection = messages.inspection();
        if self.json {
            print_json(&inspection)?
        } else {
            print(&terminal::inspection(&inspection))?
        }
        messages.notes.warnings.iter().for_each(warn);
        Ok(())
    }
}
