use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use spamlab::report::terminal;
use spamlab::splitter::Sizes;
use spamlab::{By, SplitFolder, TableFormat, Task};

use crate::cli::flags::{self, BY_HELP, CORPUS_HELP, Seed, share};
use crate::cli::input::{self, DatasetFlags, paths};
use crate::cli::output::{print, print_json};

/// Write a training and a test set with no near copies across them
#[derive(Args)]
#[command(after_help = "Examples:
  spamlab split mail/ -o split
  spamlab split mail/ -o split --by time --validation-size 0.1 --format csv")]
pub(crate) struct SplitCommand {
    #[arg(required = true, help = CORPUS_HELP)]
    corpus: Vec<OsString>,
    /// The folder to write
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[arg(long, help = BY_HELP, default_value_t)]
    by: By,
    /// The share to hold out for testing
    #[arg(long, value_name = "SHARE", value_parser = share, default_value_t = Sizes::USUAL_TEST_SHARE)]
    test_size: f64,
    /// A further share to hold out for choosing settings
    #[arg(long, value_name = "SHARE", value_parser = share)]
    validation_size: Option<f64>,
    /// Keep one message of each group of near copies and label; the others go to excluded
    #[arg(long)]
    drop_copies: bool,
    /// The format of the files
    #[arg(long, value_enum, default_value_t = Format::Jsonl, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    seed: Seed,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Replace an existing output
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    data: DatasetFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Jsonl,
    Csv,
}

impl SplitCommand {
    pub(crate) fn run(self) -> Result<()> {
        let format = match self.format {
            Format::Jsonl => TableFormat::Jsonl,
            Format::Csv => TableFormat::Csv,
        };
        let folder = SplitFolder::claim(&self.output, format, self.force, &paths(&self.corpus))?;
        let mut options = flags::options(&[&self.seed, &self.data])?;
        options.drop_copies = self.drop_copies;
        options.by = self.by;
        options.test_size = Some(self.test_size);
        options.validation_size = self.validation_size;
        let mail = input::corpus(&self.corpus, Task::Split, &options)?;
        let summary = spamlab::split(&mail, &options)?.write(&folder)?;
        if self.json {
            print_json(&summary)
        } else {
            print(&terminal::split(&summary, &self.output.to_string_lossy()))
        }
    }
}
