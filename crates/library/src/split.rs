//! Makes a split, and writes it as a folder.

use std::ops::Deref;
use std::path::{Path, PathBuf};

use spamlab_classifier::Effort;
use spamlab_corpus::{Fingerprint, Message};
use spamlab_ingest::{TableFormat, write_messages};
use spamlab_report::{Side, SplitSummary};
use spamlab_splitter::{Dataset, Reason, Sizes};

use crate::output::folder::{Content, Layout, NewFile, OutputFolder};
use crate::{Access, Error, Mail, Options, Result, setup, to_json};

const FORMAT_VERSION: u32 = 1;
/// Marks a folder as one that spamlab wrote.
pub(crate) const SUMMARY_FILE: &str = "split.json";
const LAYOUT: Layout =
    Layout { name: "split", subfolders: &[], is_ours: is_split_file, tolerates_others: true };
const SIDES: [&str; 4] = ["train", "validation", "test", "excluded"];

/// A split that spamlab made. Its sides are `split.train`, `split.validation` and `split.test`.
pub struct Split {
    sides: spamlab_splitter::Split,
    options: Options,
}

/// Divides the mail once, and checks that no near copies cross unless the split is random.
pub fn split(mail: &Mail, options: &Options) -> Result<Split> {
    mail.require_test_labels()?;
    let sizes = Sizes::test(options.test_share()).and_validation(options.validation_size);
    let split = if options.drop_copies { Dataset::split_without_copies } else { Dataset::split };
    let (dataset, effort) = (mail.dataset(), Effort::of(None, mail.dataset()));
    let job = dataset.job("splitting", effort.groups() + effort.check());
    job.step(effort.groups());
    dataset.groups();
    job.step(effort.check());
    let sides =
        split(dataset, &options.by, sizes, options.seed).map_err(|error| mail.own(error))?;
    Ok(Split { sides, options: options.clone() })
}

impl Deref for Split {
    type Target = spamlab_splitter::Split;

    fn deref(&self) -> &Self::Target {
        &self.sides
    }
}

/// A folder that a split may be written to. Claim it before the work, so that a refusal comes at
/// once.
pub struct SplitFolder {
    folder: OutputFolder,
    format: TableFormat,
}

impl SplitFolder {
    /// An earlier split there is replaced only with `force`, and never if it is among `inputs`.
    pub fn claim(
        path: impl AsRef<Path>,
        format: TableFormat,
        force: bool,
        inputs: &[PathBuf],
    ) -> Result<SplitFolder> {
        let folder = OutputFolder::claim(path.as_ref(), &LAYOUT, force, inputs)?;
        // Replacing a file is what `force` is for. Deleting one that we never wrote is not.
        let is_split = folder.earlier_files().any(|file| file == SUMMARY_FILE);
        if let Some(file) =
            folder.earlier_files().find(|file| !is_split && !file.ends_with(extension(format)))
        {
            return Err(Error::output(format!(
                "{} already holds {file}, which spamlab did not write, so it is left alone. Give a new folder",
                path.as_ref().display()
            )));
        }
        Ok(SplitFolder { folder, format })
    }
}

fn extension(format: TableFormat) -> &'static str {
    match format {
        TableFormat::Jsonl => "jsonl",
        TableFormat::Csv => "csv",
    }
}

fn is_split_file(name: &str) -> bool {
    name == SUMMARY_FILE
        || name.split_once('.').is_some_and(|(side, format)| {
            SIDES.contains(&side) && ["jsonl", "csv"].contains(&format)
        })
}

impl Split {
    /// Writes a file for each side and `split.json`, all or none, and returns what that holds.
    pub fn write(&self, to: &SplitFolder) -> Result<SplitSummary> {
        let rows = [
            self.train.rows().to_vec(),
            self.validation.iter().flat_map(|validation| validation.rows()).copied().collect(),
            self.test.rows().to_vec(),
            self.excluded.iter().map(|excluded| excluded.row).collect(),
        ];
        let mut summary = self.summary();
        let (mut files, access): (Vec<NewFile>, _) =
            (Vec::new(), Access::to(self.dataset().corpus().origin()));
        for (name, rows) in SIDES.into_iter().zip(rows).filter(|(_, rows)| !rows.is_empty()) {
            let messages: Vec<&Message> =
                rows.iter().map(|&row| &self.dataset().messages()[row]).collect();
            let side = side(name, to.format, &messages);
            let content: Content = Box::new(move |out| write_messages(out, to.format, &messages));
            files.push((side.file.clone(), access, content));
            summary.sides.push(side);
        }
        let json = to_json(&summary);
        files.push((SUMMARY_FILE.into(), access, Box::new(move |out| writeln!(out, "{json}"))));
        to.folder.write(files)?;
        Ok(summary)
    }

    fn summary(&self) -> SplitSummary {
        let (dataset, options) = (self.dataset(), &self.options);
        let setup = setup::of_splits(dataset, std::slice::from_ref(&self.sides), options);
        let mut summary = SplitSummary::default();
        summary.format_version = FORMAT_VERSION;
        summary.tokenizer_version = spamlab_tokenizer::VERSION;
        summary.by = options.by.clone();
        summary.seed = options.seed;
        summary.similarity = dataset.settings().similarity.into();
        summary.test_size = options.test_share();
        summary.validation_size = options.validation_size;
        summary.messages = dataset.messages().len();
        summary.fingerprint = setup.fingerprint;
        summary.split_fingerprint = setup.split_fingerprint;
        summary.groups = dataset.groups().count();
        summary.largest_group = dataset.groups().sizes().iter().copied().max().unwrap_or(0);
        summary.leaked_messages = self.leaked_messages();
        summary.lacking = setup.lacking;
        summary.dropped_copies = setup.dropped_copies;
        let repeats = self.excluded.iter().filter(|excluded| excluded.reason == Reason::Repeat);
        summary.dropped_repeats = options.drop_copies.then(|| repeats.count());
        summary
    }
}

fn side(name: &'static str, format: TableFormat, messages: &[&Message]) -> Side {
    let mut side = Side::default();
    side.name = name;
    side.file = format!("{name}.{}", extension(format));
    side.messages = messages.len();
    for label in messages.iter().filter_map(|message| message.label.clone()) {
        *side.labels.entry(label).or_default() += 1;
    }
    side.fingerprint = Some(Fingerprint::of(messages.iter().copied()));
    side
}
