use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use spamlab_corpus::{Fingerprint, Message};
use spamlab_ingest::{TableFormat, write_messages};
use spamlab_report::{Side, SplitSummary, terminal};
use spamlab_splitter::{By, Dataset, Sizes, Split};

use crate::flags::{BY_HELP, CORPUS_HELP, DEFAULT_TEST_SIZE, Seed, share};
use crate::input::{DatasetFlags, paths};
use crate::output::folder::{Content, OutputFolder, SUMMARY_FILE};
use crate::output::scores::setup_of_splits;
use crate::output::{print, print_json, tame_json};

const FORMAT_VERSION: u32 = 1;
const SIDES: [&str; 4] = ["train", "validation", "test", "excluded"];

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
    #[arg(long, value_name = "SHARE", value_parser = share, default_value_t = DEFAULT_TEST_SIZE)]
    test_size: f64,
    /// A further share to hold out for choosing settings
    #[arg(long, value_name = "SHARE", value_parser = share)]
    validation_size: Option<f64>,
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

fn is_split_file(name: &str) -> bool {
    name == SUMMARY_FILE
        || name.split_once('.').is_some_and(|(side, format)| {
            SIDES.contains(&side) && ["jsonl", "csv"].contains(&format)
        })
}

impl SplitCommand {
    pub(crate) fn run(self) -> Result<()> {
        let (format, extension) = match self.format {
            Format::Jsonl => (TableFormat::Jsonl, "jsonl"),
            Format::Csv => (TableFormat::Csv, "csv"),
        };
        let folder = OutputFolder::claim(
            &self.output,
            self.force,
            &paths(&self.corpus),
            is_split_file,
            extension,
        )?;
        let dataset = self.data.dataset(&self.corpus)?;
        let sizes = Sizes::test(self.test_size).and_validation(self.validation_size);
        let split = dataset.split(&self.by, sizes, self.seed.value)?;

        let rows = [
            split.train.rows().to_vec(),
            split.validation.iter().flat_map(|validation| validation.rows()).copied().collect(),
            split.test.rows().to_vec(),
            split.excluded.iter().map(|excluded| excluded.row).collect(),
        ];
        let mut summary = self.summary(&dataset, &split);
        let mut files: Vec<(String, Content)> = Vec::new();
        for (name, rows) in SIDES.into_iter().zip(rows).filter(|(_, rows)| !rows.is_empty()) {
            let messages: Vec<&Message> =
                rows.iter().map(|&row| &dataset.messages()[row]).collect();
            let side = side(name, extension, &messages);
            files.push((
                side.file.clone(),
                Box::new(move |out| write_messages(out, format, &messages)),
            ));
            summary.sides.push(side);
        }
        let json = tame_json(serde_json::to_string_pretty(&summary)?);
        files.push((SUMMARY_FILE.into(), Box::new(move |out| writeln!(out, "{json}"))));
        folder.write(files)?;
        if self.json {
            print_json(&summary)
        } else {
            print(&terminal::split(&summary, &self.output.to_string_lossy()))
        }
    }

    fn summary(&self, dataset: &Dataset, split: &Split) -> SplitSummary {
        let setup = setup_of_splits(dataset, &self.by, std::slice::from_ref(split), self.seed);
        let mut summary = SplitSummary::default();
        (summary.format_version, summary.tokenizer_version) =
            (FORMAT_VERSION, spamlab_tokenizer::VERSION);
        (summary.by, summary.seed) = (self.by.clone(), self.seed.value);
        summary.similarity = dataset.settings().similarity.into();
        (summary.test_size, summary.validation_size) = (self.test_size, self.validation_size);
        summary.messages = dataset.messages().len();
        (summary.fingerprint, summary.split_fingerprint) =
            (setup.fingerprint, setup.split_fingerprint);
        summary.groups = dataset.groups().count();
        summary.largest_group = dataset.groups().sizes().iter().copied().max().unwrap_or(0);
        summary.leaked_messages = split.leaked_messages();
        (summary.lacking, summary.dropped_copies) = (setup.lacking, setup.dropped_copies);
        summary
    }
}

fn side(name: &'static str, extension: &str, messages: &[&Message]) -> Side {
    let mut side = Side::default();
    (side.name, side.file, side.messages) = (name, format!("{name}.{extension}"), messages.len());
    for label in messages.iter().filter_map(|message| message.label.clone()) {
        *side.labels.entry(label).or_default() += 1;
    }
    side.fingerprint = Some(Fingerprint::of(messages.iter().copied()));
    side
}
