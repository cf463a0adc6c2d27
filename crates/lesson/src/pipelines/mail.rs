//! The mail that the pipelines are given, and the sealed mail that is used only for the final check.

use spamlab_common::Random;
use spamlab_corpus::{Label, Message};
use spamlab_splitter::{By, Dataset, Part, Settings, Similarity, Split, SplitError, Test};

use crate::trimming::opening;
use spamlab_leakage::Unsupported;
use spamlab_leakage::steps::{balancing, earlier_filter};

/// With `MOST_BYTES`, this keeps some hundreds of trainings to a few seconds.
const MOST_MESSAGES: usize = 800;
pub(super) const MOST_BYTES: usize = 700;
/// The limit in a sample, so that no one campaign fills it.
const MOST_OF_A_FAMILY: usize = 20;
/// Labels that differ in size by less than this share count as balanced.
const LEAST_IMBALANCE: f64 = 0.1;
/// Each share of the mail is sealed in turn. With only one, a few hard campaigns that fell
/// into it would make a careful pipeline look like a leaky one.
const SEALED_SHARES: usize = 3;

/// There are two labels: the one looked for, and the rest.
pub(super) struct PipelineMail {
    pub(super) as_found: Pool,
    /// The same, with the rare label copied.
    pub(super) balanced: Pool,
    /// It has no near copy in the others.
    pub(super) sealed: Test,
}

/// Mail to be split, made ready once for all the tries.
pub(super) struct Pool {
    /// Each message's `headers` hold the earlier filter's verdict, which no classifier reads there.
    pub(super) plain: Dataset,
    /// The same, with the verdict in the text.
    pub(super) stamped: Dataset,
}

impl Pool {
    fn of(messages: Vec<Message>, settings: Settings) -> Result<Pool, SplitError> {
        let plain = Dataset::of(messages, settings)?;
        // Found here, so that the parallel tries do not each search for them.
        plain.families();
        Ok(Pool { stamped: with_verdicts(&plain.all())?, plain })
    }
}

impl PipelineMail {
    /// One for each sealed share, from `sample`.
    pub(super) fn of(
        sample: &[&Message],
        positive: &Label,
        similarity: Similarity,
        seed: u64,
    ) -> Result<Vec<PipelineMail>, Unsupported> {
        let mut random = Random::new(seed, "earlier filter");
        let prepare = |original: &&Message| {
            let is_sought = original.label.as_ref() == Some(positive);
            let label = if is_sought { "sought" } else { "other" };
            Message {
                headers: earlier_filter::verdict(is_sought, &mut random).to_owned(),
                sender: original.sender.clone(),
                date: original.date,
                ..Message::new("", opening(&original.text, MOST_BYTES)).labelled(label)
            }
        };
        let settings = Settings { headers: false, similarity };
        let all = Dataset::of(sample.iter().map(prepare).collect(), settings)?;
        let too_little =
            || Unsupported(format!("there is too little \"{positive}\", or too little else"));
        if all.labels().len() < 2 {
            return Err(too_little());
        }
        let folds = match all.folds(&By::Similar, SEALED_SHARES, seed) {
            Err(SplitError::LabelMissing { .. }) => return Err(too_little()),
            folds => folds?,
        };
        let of_fold = |Split { train, test, .. }| {
            Ok(PipelineMail {
                as_found: Pool::of(train.messages().cloned().collect(), settings)?,
                balanced: Pool::of(balanced(&train), settings)?,
                sealed: test,
            })
        };
        folds.into_iter().map(of_fold).collect()
    }
}

/// All of a small corpus. From a large one, families are drawn whole: a sample of
/// single messages would hold hardly any copies to leak.
pub(super) fn whole_families(dataset: &Dataset, seed: u64) -> Vec<&Message> {
    let message = |&row: &usize| &dataset.messages()[row];
    if dataset.size() <= MOST_MESSAGES {
        return dataset.all().rows().iter().map(message).collect();
    }
    let mut families = dataset.rows_by_family();
    Random::new(seed, "pipelines").shuffle(&mut families);
    let rows = families.iter().flat_map(|family| family.iter().take(MOST_OF_A_FAMILY));
    rows.take(MOST_MESSAGES).map(message).collect()
}

/// The messages of `part`, and enough copies of its rarer label to match the other.
pub(super) fn balanced(part: &Part) -> Vec<Message> {
    let counts = part.label_counts();
    let rare = usize::from(counts[1] < counts[0]);
    let each = balancing::copies_each(counts[rare], counts[1 - rare]);
    let each = if each < LEAST_IMBALANCE { 0.0 } else { each };
    let rows = [part.rows(), &balancing::copies(part, rare, each)].concat();
    rows.into_iter().map(|row| part.dataset().messages()[row].clone()).collect()
}

/// The messages of `part`, each with the earlier filter's verdict in its text.
pub(super) fn with_verdicts(part: &Part) -> Result<Dataset, SplitError> {
    let stamp = |message: &Message| earlier_filter::stamped(message, &message.headers);
    Dataset::of(part.messages().map(stamp).collect(), part.dataset().settings())
}
