//! Makes a split, and the files that hold it.

use std::collections::BTreeMap;
use std::ops::Deref;

use spamlab_common::TextRules;
use spamlab_corpus::{Fingerprint, Message};
use spamlab_ingest::{TableFormat, write_messages};
use spamlab_splitter::{Dataset, Reason, Side, Sizes, SplitSummary};

use super::scoring::setup;
use crate::{Access, Content, Mail, NamedContent, Options, Result, to_json};

const FORMAT_VERSION: u32 = 1;
pub(super) const SIDES: [&str; 4] = ["train", "validation", "test", "excluded"];

/// A split that spamlab made. Its sides are `split.train`, `split.validation` and `split.test`.
pub struct Split {
    sides: spamlab_splitter::Split,
    options: Options,
}

/// Divides the mail once, and checks that no near copies cross unless the split is random.
pub fn split(mail: &Mail, options: &Options) -> Result<Split> {
    options.check()?;
    mail.require_test_labels()?;
    let sizes = Sizes::test(options.test_share()).and_validation(options.validation_size);
    let split = if options.drop_copies { Dataset::split_without_copies } else { Dataset::split };
    let sides = split(mail.dataset(), &options.by, sizes, options.seed);
    Ok(Split {
        sides: sides.map_err(|error| mail.with_rerun_command(error))?,
        options: options.clone(),
    })
}

impl Deref for Split {
    type Target = spamlab_splitter::Split;

    fn deref(&self) -> &Self::Target {
        &self.sides
    }
}

impl Split {
    /// A file for each side and, last, `split.json`; and what that one holds.
    pub fn files(&self, format: TableFormat) -> (Vec<NamedContent<'_>>, SplitSummary) {
        let rows = [
            self.train.rows().to_vec(),
            self.validation.iter().flat_map(|validation| validation.rows()).copied().collect(),
            self.test.rows().to_vec(),
            self.excluded.iter().map(|excluded| excluded.row).collect(),
        ];
        let access = Access::to(self.dataset().corpus().origin());
        let (mut files, mut sides) = (Vec::new(), Vec::new());
        for (name, rows) in SIDES.into_iter().zip(rows).filter(|(_, rows)| !rows.is_empty()) {
            let messages = Vec::from_iter(rows.iter().map(|&row| &self.dataset().messages()[row]));
            let side = side(name, format, &messages);
            let content = Content::new(access, move |out| write_messages(out, format, &messages));
            files.push((side.file.clone(), content));
            sides.push(side);
        }
        let summary = self.summary(sides);
        files.push((SplitSummary::FILE.into(), Content::of(access, to_json(&summary) + "\n")));
        (files, summary)
    }

    fn summary(&self, sides: Vec<Side>) -> SplitSummary {
        let (dataset, options) = (self.dataset(), &self.options);
        let setup = setup::of_splits(dataset, std::slice::from_ref(&self.sides), options);
        let repeats = self.excluded.iter().filter(|excluded| excluded.reason == Reason::Repeat);
        SplitSummary {
            format_version: FORMAT_VERSION,
            tokenizer_version: TextRules::default() as u32,
            by: options.by.clone(),
            seed: options.seed,
            similarity: dataset.settings().similarity.into(),
            test_size: options.test_share(),
            validation_size: options.validation_size,
            messages: dataset.messages().len(),
            fingerprint: setup.fingerprint.expect("a dataset has a fingerprint"),
            split_fingerprint: setup.split_fingerprint.expect("a split has a fingerprint"),
            groups: dataset.groups().count(),
            largest_group: dataset.groups().sizes().iter().copied().max().unwrap_or(0),
            leaked_messages: self.leaked_messages(),
            lacking: setup.lacking,
            dropped_copies: setup.dropped_copies,
            dropped_repeats: options.drop_copies.then(|| repeats.count()),
            sides,
        }
    }
}

fn side(name: &'static str, format: TableFormat, messages: &[&Message]) -> Side {
    let mut labels = BTreeMap::new();
    for label in messages.iter().filter_map(|message| message.label.clone()) {
        *labels.entry(label).or_default() += 1;
    }
    let (file, fingerprint) =
        (format!("{name}.{}", format.extension()), Fingerprint::of(messages.iter().copied()));
    Side { name, file, messages: messages.len(), labels, fingerprint }
}
