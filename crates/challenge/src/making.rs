//! From a corpus to the learners' tables and the instructor's key.

use std::collections::HashSet;

use rayon::prelude::*;
use spamlab_common::Random;
use spamlab_corpus::figures::{percent, points};
use spamlab_corpus::{Corpus, Label, Message};
use spamlab_splitter::{Dataset, Settings, Split};

use crate::attempts::Attempts;
use crate::disguise::Disguise;
use crate::planting::{Planter, Tables, Twin};
use crate::sealing::{Sides, seal};
use crate::{Error, Key, Leak, Planted, Score, Summary};

/// A smaller gap between claim and truth makes little impression on learners.
const NOTICEABLE_GAP: f64 = 0.08;

/// A contest, ready to be written.
pub struct Challenge {
    /// For the learners, with the leaks in it.
    pub(crate) training: Vec<Message>,
    /// For the learners, without labels.
    pub(crate) sealed: Vec<Message>,
    /// For the instructor: the id and label of each sealed row that is scored.
    pub answers: Vec<(String, Label)>,
    /// For the instructor.
    pub key: Key,
}

impl Challenge {
    /// The leaks give away the spam-like label, or else the rarest.
    pub fn of(dataset: &Dataset, leaks: &[Leak], seed: u64) -> Result<Challenge, Error> {
        let (labels, settings) = (dataset.labels(), dataset.settings());
        let leaks = Vec::from_iter(Leak::ALL.iter().copied().filter(|leak| leaks.contains(leak)));
        let positive = Label::positive_among(labels).map(|class| &labels[class]);
        let stage = |name, step| dataset.progress().stage(name, step, 3);
        stage("sealing the test mail", 1);
        let sides = seal(dataset, seed)?;
        stage("planting the leaks", 2);
        let mut planter = planter(dataset, &sides, positive, seed);
        let attempts = Attempts { marked: planter.marked.clone(), settings, seed };
        // A tag changes a text's words, and can make a short one a near copy of another.
        while let tables = planter.plant(&leaks)
            && let copied = copied_from_training(&tables, tables.sealed.iter(), settings)?
            && !copied.is_empty()
        {
            let mut planted = tables.sealed.iter();
            planter.sealed.retain(|_| planted.next().is_some_and(|row| !copied.contains(&row.id)));
        }

        stage("trying the leaks out", 3);
        let unplanted = planter.plant(&[]);
        let (careful, on_probes) = attempts.careful(&unplanted)?;
        let mut is_right = on_probes.into_iter();
        planter.probes.retain(|_| is_right.next() == Some(false));
        let mut tables = planter.plant(&leaks);
        let copied =
            copied_from_training(&tables, tables.twins.iter().flat_map(Twin::rows), settings)?;
        tables.twins.retain(|twin| twin.rows().all(|row| !copied.contains(&row.id)));
        let alone = |&name: &Leak| {
            let alone = attempts.careless(&planter.plant(&[name]))?;
            Ok(Planted { name, description: planter.describe(name), alone })
        };
        let planted = leaks.par_iter().map(alone).collect::<Vec<Result<_, Error>>>();
        let (careless, without_leaks) =
            rayon::join(|| attempts.careless(&tables), || attempts.careless(&unplanted));
        let careless = careless?;
        let summary = Summary {
            seed,
            fingerprint: dataset.corpus().fingerprint(),
            labels: labels.to_vec(),
            positive: positive.filter(|_| labels.len() == 2).cloned(),
            marked: planter.marked.clone(),
            training_messages: tables.training.len(),
            sealed_messages: tables.sealed.len(),
            unscored_messages: tables.twins.iter().flat_map(Twin::rows).count()
                + tables.probes.len(),
            sealed_from: sides.sealed_from.map(|date| date.day()),
            baseline_accuracy: commonest_share(&tables.sealed, labels),
            leaks: planted.into_iter().collect::<Result<_, _>>()?,
            careless,
            unplanted: without_leaks?,
            careful,
            warnings: warnings(&careless, &careful),
        };
        Ok(separate_answers(tables, summary))
    }
}

fn planter(dataset: &Dataset, sides: &Sides, positive: Option<&Label>, seed: u64) -> Planter {
    // Ids, headers and other columns are dropped, since any of them may reveal a sealed label. So
    // are dates that could not be used for sealing, as when each label comes from another year.
    let as_it_arrived = |&row: &usize| {
        let original = &dataset.messages()[row];
        let mut message = Message::new("", original.text.trim());
        message.label.clone_from(&original.label);
        message.sender.clone_from(&original.sender);
        message.date = sides.sealed_from.and(original.date);
        message
    };
    let counts = dataset.all().label_counts();
    let rarest = (0..counts.len()).min_by_key(|&class| counts[class]).unwrap_or(0);
    let sealed = Vec::from_iter(sides.sealed.iter().map(as_it_arrived));
    // A probe may be older, which must not show.
    let probe = |(row, like): (&usize, &Message)| {
        let mut message = as_it_arrived(row);
        message.date = like.date;
        message
    };
    Planter {
        training: sides.training.iter().map(as_it_arrived).collect(),
        probes: sides.probes.iter().zip(&sealed).map(probe).collect(),
        sealed,
        marked: positive.unwrap_or(&dataset.labels()[rarest]).clone(),
        disguise: Disguise::new(seed),
        seed,
    }
}

/// The ids of those `rows` that have a near copy in training.
fn copied_from_training<'a>(
    tables: &Tables,
    rows: impl Iterator<Item = &'a Message>,
    settings: Settings,
) -> Result<HashSet<String>, Error> {
    let rows = Vec::from_iter(rows.cloned());
    if rows.is_empty() {
        return Ok(HashSet::new());
    }
    let split =
        Split::given(Corpus::new(tables.training.clone())?, Corpus::new(rows)?, settings, None)?;
    let copies = split.test.copies_in(split.train.seen());
    let copied = split.test.messages().zip(&*copies).filter(|(_, copy)| copy.is_some());
    Ok(copied.map(|(message, _)| message.id.clone()).collect())
}

fn commonest_share(messages: &[Message], labels: &[Label]) -> f64 {
    let count = |label| messages.iter().filter(|one| one.label.as_ref() == Some(label)).count();
    labels.iter().map(count).max().unwrap_or(0) as f64 / messages.len() as f64
}

fn warnings(careless: &Score, careful: &Score) -> Vec<String> {
    let mut warnings = Vec::new();
    let claim = |score: &Score| score.claimed.unwrap_or(score.accuracy);
    let advice = "Plant more leaks, or use mail in which the rare label is commoner.";
    if careless.points >= careful.points {
        warnings.push(format!(
            "This mail does not separate a careless attempt from a careful one: the careless one \
             does as well or better. {advice}"
        ));
    } else if !careless.is_too_high() || claim(careless) - careless.accuracy < NOTICEABLE_GAP {
        warnings.push(format!(
            "This mail hardly separates a careless attempt from a careful one: the careless claim \
             is off by only {} points. {advice}",
            points(claim(careless), careless.accuracy)
        ));
    }
    if careful.is_too_high() || careful.is_too_low() {
        warnings.push(format!(
            "Even the careful attempt misses: it claims {} and gets {}. Luck can do that, and \
             careful teams may lose some points by it. Another seed seals other mail.",
            percent(claim(careful)),
            percent(careful.accuracy)
        ));
    }
    warnings
}

/// Moves the sealed labels out of the mail and into the answers.
fn separate_answers(tables: Tables, summary: Summary) -> Challenge {
    let pairs = tables.pairs();
    let Tables { training, mut sealed, twins, probes: unscored } = tables;
    let labelled = |one: &Message| Some((one.id.clone(), one.label.clone()?));
    let mut answers = Vec::from_iter(sealed.iter().filter_map(labelled));
    answers.sort();
    let probes = unscored.iter().filter_map(labelled).collect();
    sealed.extend(twins.iter().flat_map(Twin::rows).cloned().chain(unscored));
    sealed.iter_mut().for_each(|message| message.label = None);
    Random::new(summary.seed, "sealed rows").shuffle(&mut sealed);
    let key = Key { format_version: Key::FORMAT_VERSION, summary, pairs, probes };
    Challenge { training, sealed, answers, key }
}
