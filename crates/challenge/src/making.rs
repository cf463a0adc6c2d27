//! From a corpus to the learners' tables and the instructor's key.

use std::collections::HashSet;

use itertools::Itertools;
use rayon::prelude::*;
use spamlab_common::Random;
use spamlab_corpus::figures::{percent, points};
use spamlab_corpus::{Label, Message};
use spamlab_splitter::{Dataset, NewMail};

use crate::disguise::Disguise;
use crate::planting::{Planter, Tables};
use crate::sealing::{SealedSides, seal};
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
        let labels = dataset.labels();

        let leaks = Leak::ALL.iter().copied().filter(|leak| leaks.contains(leak)).collect_vec();
        let positive = Label::positive_among(labels).map(|class| &labels[class]);
        let stage = |name, step| dataset.progress().stage(name, step, 3);
        stage("sealing the test mail", 1);
        let sides = seal(dataset, seed)?;
        stage("planting the leaks", 2);
        let mut planter = planter(dataset, &sides, positive, seed);

        // A tag changes a text's words, and can make a short one a near copy of another.
        while let tables = planter.plant(&leaks)
            && let copied = copied_from_training(&planter, &tables, tables.sealed.iter())?
            && !copied.is_empty()
        {
            let mut planted = tables.sealed.iter();
            planter
                .mail
                .sealed
                .retain(|_| planted.next().is_some_and(|row| !copied.contains(&row.id)));
        }

        stage("trying the leaks out", 3);
        let unplanted = planter.plant(&[]);
        let (careful, on_probes) = planter.careful(&unplanted)?;
        let mut is_right = on_probes.into_iter();
        planter.mail.probes.retain(|_| is_right.next() == Some(false));
        let mut tables = planter.plant(&leaks);
        let copied = copied_from_training(&planter, &tables, tables.twin_rows())?;
        tables.twins.retain(|twin| twin.rows().all(|row| !copied.contains(&row.id)));
        let alone = |&name: &Leak| {
            let alone = planter.careless(&planter.plant(&[name]))?;
            Ok(Planted { name, description: planter.describe(name), alone })
        };
        let planted: Vec<Result<_, Error>> = leaks.par_iter().map(alone).collect();
        let (careless, without_leaks) =
            rayon::join(|| planter.careless(&tables), || planter.careless(&unplanted));
        let careless = careless?;
        let summary = Summary {
            seed,
            fingerprint: dataset.corpus().fingerprint(),
            labels: labels.to_vec(),
            positive: positive.filter(|_| labels.len() == 2).cloned(),
            marked: planter.marked.clone(),
            training_messages: tables.training.len(),
            sealed_messages: tables.sealed.len(),
            unscored_messages: tables.twin_rows().count() + tables.probes.len(),
            sealed_from: sides.sealed_from.map(|date| date.day()),
            baseline_accuracy: commonest_share(&tables.sealed),
            leaks: planted.into_iter().try_collect()?,
            careless,
            unplanted: without_leaks?,
            careful,
            warnings: warnings(&careless, &careful),
        };
        Ok(separate_answers(tables, summary))
    }
}

fn planter(dataset: &Dataset, sides: &SealedSides, positive: Option<&Label>, seed: u64) -> Planter {
    // Ids, headers and other columns are dropped, since any of them may reveal a sealed label. So
    // are dates that could not be used for sealing, as when each label comes from another year.
    let as_it_arrived = |&row: &usize| {
        let original = &dataset.messages()[row];
        Message {
            text: original.text.trim().to_owned(),
            label: original.label.clone(),
            sender: original.sender.clone(),
            date: sides.sealed_from.and(original.date),
            ..Message::default()
        }
    };
    let rarest = dataset.all().label_counts().iter().position_min().unwrap_or(0);
    let sealed = sides.sealed.iter().map(as_it_arrived).collect_vec();
    // A probe may be older, which must not show.
    let probes = sides
        .probes
        .iter()
        .zip(&sealed)
        .map(|(row, like)| Message { date: like.date, ..as_it_arrived(row) });
    let training = sides.training.iter().map(as_it_arrived).collect();
    Planter {
        mail: Tables { training, probes: probes.collect(), sealed, twins: Vec::new() },
        settings: dataset.settings(),
        marked: positive.unwrap_or(&dataset.labels()[rarest]).clone(),
        disguise: Disguise::new(seed),
        seed,
    }
}

/// The ids of those `rows` that have a near copy in training.
fn copied_from_training<'a>(
    planter: &Planter,
    tables: &Tables,
    rows: impl Iterator<Item = &'a Message>,
) -> Result<HashSet<String>, Error> {
    let rows = rows.cloned().collect_vec();
    let training = planter.dataset(tables.training.clone())?.train_on_all();
    let copies = NewMail::new(&rows, training.seen(), None).copies();
    Ok(rows
        .into_iter()
        .zip(copies)
        .filter_map(|(message, copy)| copy.and(Some(message.id)))
        .collect())
}

fn commonest_share(messages: &[Message]) -> f64 {
    let counts = messages.iter().counts_by(|message| &message.label);
    counts.into_values().max().unwrap_or(0) as f64 / messages.len() as f64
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

    let labelled = |message: &Message| Some((message.id.clone(), message.label.clone()?));
    let answers = tables.sealed.iter().filter_map(labelled).sorted().collect();
    let probes = tables.probes.iter().filter_map(labelled).collect();
    let mut sealed =
        tables.sealed.iter().chain(tables.twin_rows()).chain(&tables.probes).cloned().collect_vec();
    for message in &mut sealed {
        message.label = None;
    }
    Random::new(summary.seed, "sealed rows").shuffle(&mut sealed);
    let key = Key { format_version: Key::FORMAT_VERSION, summary, pairs, probes };
    Challenge { training: tables.training, sealed, answers, key }
}
