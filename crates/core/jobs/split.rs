//! Makes a split, and the files that hold it.

use std::collections::BTreeMap;

use derive_more::Deref;
use spamlab_common::TextRules;
use spamlab_corpus::{Fingerprint, Message};
use spamlab_ingest::{TableFormat, write_messages};
use spamlab_splitter::{Dataset, Reason, Side, Sizes, SplitSummary};

use super::scoring::setup;
use crate::door::plan::Plan;
use crate::{Access, Content, Mail, NamedContent, Result, to_json};

const FORMAT_VERSION: u32 = 1;
pub(super) const SIDES: [&str; 4] = ["train", "validation", "test", "excluded"];

/// A split that spamlab made. Its sides are `split.train`, `split.validation` and `split.test`.
#[derive(Deref)]
pub struct Split {
    #[deref]
    sides: spamlab_splitter::Split,
    plan: Plan,
}

impl Plan {
    pub(crate) fn split(&self, mail: &Mail) -> Result<Split> {
        mail.require_test_labels()?;
        let sizes = Sizes::test(self.test_share()).and_validation(self.validation_size);
        let split = if self.drop_copies { Dataset::split_without_copies } else { Dataset::split };
        let sides = split(mail.dataset(), &self.by, sizes, self.seed);
        Ok(Split {
            sides: sides.map_err(|error| mail.with_rerun_command(error))?,
            plan: self.clone(),
        })
    }
}

impl Split {
    /// A file for each side and, last, `split.json`; and what that one holds.
    pub fn files(&self, format: TableFormat) -> (Vec<NamedContent<'_>>, SplitSummary) {
        let summary = self.summary(format);
        (self.files_with(&summary, format), summary)
    }

    pub(crate) fn files_with(
        &self,
        summary: &SplitSummary,
        format: TableFormat,
    ) -> Vec<NamedContent<'_>> {
        let access = Access::to(self.dataset().corpus().origin());
        let mut files = Vec::new();
        for (side, (_, messages)) in summary.sides.iter().zip(self.messages_by_side()) {
            let content = Content::new(access, move |out| write_messages(out, format, &messages));
            files.push((side.file.clone(), content));
        }
        files.push((SplitSummary::FILE.into(), Content::of(access, to_json(summary) + "\n")));
        files
    }

    /// Only the sides that have any.
    fn messages_by_side(&self) -> impl Iterator<Item = (&'static str, Vec<&Message>)> {
        let messages: [Vec<&Message>; 4] = [
            self.train.messages().collect(),
            self.validation.iter().flat_map(|validation| validation.messages()).collect(),
            self.test.messages().collect(),
            self.excluded.iter().map(|excluded| &self.dataset().messages()[excluded.row]).collect(),
        ];
        SIDES.into_iter().zip(messages).filter(|(_, messages)| !messages.is_empty())
    }

    pub(crate) fn summary(&self, format: TableFormat) -> SplitSummary {
        let (dataset, options) = (self.dataset(), &self.plan);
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
            families: dataset.families().count(),
            largest_family: dataset.families().sizes().iter().copied().max().unwrap_or(0),
            leaked_messages: self.leaked_messages(),
            lacking: setup.lacking,
            dropped_copies: setup.dropped_copies,
            dropped_repeats: options.drop_copies.then(|| repeats.count()),
            sides: self
                .messages_by_side()
                .map(|(name, messages)| side(name, format, &messages))
                .collect(),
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
