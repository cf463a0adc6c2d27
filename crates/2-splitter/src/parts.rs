//! The sides of a split: row numbers into a shared dataset, under types that do not convert.

use std::borrow::Cow;

use std::sync::Arc;

use derive_more::Deref;
use itertools::Itertools;
use spamlab_common::{Random, Silent};
use spamlab_corpus::{Fingerprint, Message};

use crate::copies::first_copies;
use crate::{By, Dataset, Example, NewMail, Seen};

impl Dataset {
    /// Every row, in an order that depends on content alone.
    pub fn all(&self) -> Part {
        Part { dataset: self.clone(), rows: self.content_order().clone() }
    }

    /// The rows that `keep` accepts, to be split.
    pub fn select(&self, keep: impl Fn(usize) -> bool) -> Unsplit {
        Unsplit(self.all().filter(keep))
    }

    /// All of it as training data, for a model that will be tested on other mail.
    pub fn train_on_all(&self) -> Train {
        Train::new(self.all())
    }

    /// All of it as test data. Scoring checks it against what the model saw.
    pub fn test_on_all(&self) -> Test {
        Test { part: self.all(), checked: None, by: None }
    }
}

/// Some rows of a dataset, for inspection. Fitting and scoring take [`Train`], [`Validation`] or
/// [`Test`] instead.
#[derive(Clone)]
pub struct Part {
    dataset: Dataset,
    rows: Arc<[usize]>,
}

impl Part {
    /// The whole dataset, other parts included.
    pub fn dataset(&self) -> &Dataset {
        &self.dataset
    }

    /// In an order that depends on content alone.
    pub fn rows(&self) -> &[usize] {
        &self.rows
    }

    /// How many messages it has.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Its messages with their words and classes, in the order of [`Part::rows`].
    pub fn examples(&self) -> impl ExactSizeIterator<Item = Example<'_>> {
        self.rows.iter().map(|&row| self.dataset.example(row))
    }

    /// Its messages, in the order of [`Part::rows`].
    pub fn messages(&self) -> impl ExactSizeIterator<Item = &Message> {
        self.rows.iter().map(|&row| &self.dataset.messages()[row])
    }

    /// How many messages have each of the dataset's labels.
    pub fn label_counts(&self) -> Vec<usize> {
        self.dataset.label_counts(&self.rows)
    }

    /// The fingerprint of its messages.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(self.messages())
    }

    /// The messages without their labels, for a model trained on `seen`.
    pub fn as_new_mail<'a>(&'a self, seen: &'a Seen) -> NewMail<'a> {
        NewMail {
            messages: self.dataset.messages(),
            documents: self.dataset.documents_by(seen.text_rules()).clone(),
            rows: self.rows.clone(),
            seen,
            progress: self.dataset.progress(),
        }
    }

    /// What a model fitted on these messages would remember.
    pub(crate) fn to_seen(&self) -> Seen {
        Seen::new(&self.dataset, self.rows.clone())
    }

    /// The messages whose entry in `copies` is `None`.
    pub(crate) fn without(&self, copies: &[Option<usize>]) -> Part {
        let kept = self.rows.iter().zip(copies).filter(|(_, copy)| copy.is_none());
        Part { dataset: self.dataset.clone(), rows: kept.map(|(&row, _)| row).collect() }
    }

    /// The messages whose rows `keep` accepts.
    #[must_use]
    pub fn filter(&self, keep: impl Fn(usize) -> bool) -> Part {
        let kept = self.rows.iter().copied().filter(|&row| keep(row));
        Part { dataset: self.dataset.clone(), rows: kept.collect() }
    }
}

/// Rows that are on no side yet. Only these can be split, so no side turns into another.
#[derive(Clone, Deref)]
pub struct Unsplit(pub(crate) Part);

/// The only thing that a model can be fitted on.
#[derive(Clone, Deref)]
pub struct Train {
    #[deref]
    part: Part,
    seen: Arc<Seen>,
}

impl Train {
    pub(crate) fn new(part: Part) -> Train {
        Train { seen: Arc::new(part.to_seen()), part }
    }

    /// What a model fitted on this will remember.
    pub fn seen(&self) -> &Arc<Seen> {
        &self.seen
    }

    /// The messages that have no near copy in `test`. `None` if no message is left.
    pub fn without_copies_of(&self, test: &Test) -> Option<Train> {
        Train::unless_empty(self.without(&self.as_new_mail(&test.to_seen()).copies()))
    }

    /// The messages whose rows `keep` accepts. `None` if no message is left.
    pub fn only(&self, keep: impl Fn(usize) -> bool) -> Option<Train> {
        Train::unless_empty(self.filter(keep))
    }

    fn unless_empty(part: Part) -> Option<Train> {
        (!part.is_empty()).then(|| Train::new(part))
    }

    /// A stratified sample with at least one message of each label. With one seed, a larger share
    /// holds every smaller one.
    #[must_use]
    pub fn sample(&self, share: f64, seed: u64) -> Train {
        let mut rows = self.rows.to_vec();
        Random::new(seed, "sample").shuffle(&mut rows);
        let wanted = |count: &usize| ((*count as f64 * share).round() as usize).max(1);
        let quotas = self.label_counts().iter().map(wanted).collect_vec();
        let chosen = self.dataset.within_quotas(rows, &quotas);
        Train::new(self.filter(self.dataset.is_among(&chosen)))
    }
}

/// Held out from training, for choosing settings. It cannot give the final score.
#[derive(Clone, Deref)]
pub struct Validation(pub(crate) Part);

/// Held out from training and from every choice, for the final score.
#[derive(Clone, Deref)]
pub struct Test {
    #[deref]
    part: Part,
    /// The copy check made at the split, cached so that scoring the same pair need not repeat it.
    checked: Option<(Arc<Seen>, CopyPositions)>,
    pub(crate) by: Option<By>,
}

/// For each message, the position in training of a near copy.
type CopyPositions = Arc<[Option<usize>]>;

impl Test {
    pub(crate) fn checked(part: Part, train: &Train) -> Test {
        let copies = part.as_new_mail(&train.seen).copies();
        Test { checked: Some((train.seen.clone(), copies.into())), part, by: None }
    }

    /// As [`Test::checked`], looking only where a group of near copies is on both sides.
    pub(crate) fn checked_by_groups(part: Part, train: &Train) -> Test {
        let groups = part.dataset.groups();
        let sharing_a_group = |side: &Part, other: &Part| -> (Vec<usize>, Vec<usize>) {
            let mut in_other = vec![false; groups.count()];
            for &row in other.rows() {
                in_other[groups.of(row)] = true;
            }
            let placed = side.rows.iter().copied().enumerate();
            placed.filter(|&(_, row)| in_other[groups.of(row)]).unzip()
        };
        let (in_train, stored) = sharing_a_group(train, &part);
        let (in_test, queries) = sharing_a_group(&part, train);
        let stored = part.dataset.documents().contents(&stored);
        let queries = part.dataset.documents().contents(&queries);
        let similarity = part.dataset.settings().similarity;
        let found = first_copies(&stored, &queries, similarity, |_, _| true, &Silent);
        let mut copies = vec![None; part.len()];
        for (position, copy) in in_test.into_iter().zip(found) {
            copies[position] = copy.map(|stored| in_train[stored]);
        }
        Test { checked: Some((train.seen.clone(), copies.into())), part, by: None }
    }

    /// What its split kept on one side. `None` unless spamlab made the split.
    pub fn by(&self) -> Option<&By> {
        self.by.as_ref()
    }

    /// A number for each message. Those with the same one count as one piece of evidence. That is a
    /// message's family or, where it is no smaller, all that stayed with its sender or value. Joining
    /// the two would chain a whole mailing list into one piece.
    pub fn clusters(&self) -> Vec<usize> {
        let families = self.dataset.families();
        let own_families = self.dataset.families_of(&self.rows);
        let Some(by @ (By::Sender | By::Column(_))) = self.by() else { return own_families };
        let units = self.units(by);
        let unit_sizes = units.iter().counts();
        let family_sizes = own_families.iter().counts();
        let larger = |(unit, family): (&usize, &usize)| {
            if unit_sizes[unit] >= family_sizes[family] { families.count() + unit } else { *family }
        };
        units.iter().zip(&own_families).map(larger).collect()
    }

    /// For each message, the position in `seen` of a near copy, if there is one.
    pub fn copies_in(&self, seen: &Seen) -> Cow<'_, [Option<usize>]> {
        match &self.checked {
            Some((same, copies)) if std::ptr::eq(&**same, seen) => Cow::Borrowed(copies),
            _ => Cow::Owned(self.as_new_mail(seen).copies()),
        }
    }

    /// The messages that have no near copy in `seen`.
    #[must_use]
    pub fn without_copies_in(&self, seen: &Arc<Seen>) -> Test {
        let part = self.without(&self.copies_in(seen));
        Test {
            checked: Some((seen.clone(), vec![None; part.len()].into())),
            part,
            by: self.by.clone(),
        }
    }
}
