//! From a corpus to the learners' tables and the instructor's key.

use std::collections::HashSet;

use itertools::Itertools;
use rayon::prelude::*;
use spamlab_common::Random;
use spamlab_corpus::figures::percent;
use spamlab_corpus::{Label, Message};
use spamlab_splitter::{Dataset, NewMail, Settings};

use crate::disguise::Disguise;
use crate::planting::{Planter, Tables};
use crate::reliance::Reliance;
use crate::sealing::{SealedSides, seal};
use crate::{Attempt, Error, Key, Leak, Planted, Score, Summary, Suspect};

/// A smaller gap between claim and truth makes little impression on learners.
const NOTICEABLE_GAP: f64 = 0.08;

/// A challenge, ready to be written.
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
    /// The leaks give away the spam-like label, or else the rarest. With none it is a plain test.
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
        let tables = loop {
            let mut tables = planter.plant(&leaks);
            let copied = copied_from_training(&tables, planter.settings)?;
            let is_new = |row: &Message| !copied.contains(&row.id);
            if tables.sealed.iter().all(is_new) {
                tables.twins.retain(|twin| twin.rows().all(is_new));
                break tables;
            }
            let mut planted = tables.sealed.iter();
            planter.mail.sealed.retain(|_| planted.next().is_some_and(is_new));
        };

        stage("trying the leaks out", 3);
        let suspects = Suspect::all_in(
            &tables.training,
            &handed_out(&tables)[..tables.sealed.len()],
            &planter.marked,
        )?;
        let alone = |&name: &Leak| {
            let alone = planter.score(&planter.plant(&[name]), &[])?;
            let suspect = suspects.iter().find(|suspect| suspect.leak == Some(name));
            let example = suspect.map(|suspect| suspect.example.clone());
            Ok(Planted { name, description: planter.describe(name), alone, example })
        };
        let planted: Vec<Result<_, Error>> = leaks.par_iter().map(alone).collect();
        let guilty = suspects.iter().filter(|suspect| suspect.leak.is_some());
        let guilty = guilty.map(|suspect| suspect.name.clone()).collect_vec();
        let (careless, (careful, unplanted)) = rayon::join(
            || planter.score(&tables, &[]),
            || {
                rayon::join(
                    || planter.score(&tables, &guilty),
                    || planter.score(&planter.plant(&[]), &[]),
                )
            },
        );
        let (careless, careful) = (careless?, careful?);
        let summary = Summary {
            seed,
            fingerprint: dataset.corpus().fingerprint(),
            labels: labels.to_vec(),
            positive: positive.filter(|_| labels.len() == 2).cloned(),
            marked: planter.marked.clone(),
            training_messages: tables.training.len(),
            sealed_messages: tables.sealed.len(),
            unscored_messages: tables.twin_rows().count(),
            sealed_from: sides.sealed_from.map(|date| date.day()),
            baseline_accuracy: commonest_share(&tables.sealed),
            leaks: planted.into_iter().try_collect()?,
            careless,
            unplanted: unplanted?,
            careful,
            warnings: if leaks.is_empty() { Vec::new() } else { warnings(&careless, &careful) },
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
    let training = sides.training.iter().map(as_it_arrived).collect();
    Planter {
        mail: Tables { training, sealed, twins: Vec::new() },
        settings: dataset.settings(),
        marked: positive.unwrap_or(&dataset.labels()[rarest]).clone(),
        disguise: Disguise::new(seed),
        seed,
    }
}

impl Planter {
    /// What an attempt that claims its own test's accuracy gets on the sealed mail.
    fn score(&self, tables: &Tables, left_out: &[String]) -> Result<Score, Error> {
        let attempt = Attempt::new(&tables.training, left_out, self.settings);
        let said = attempt.verdicts(&handed_out(tables))?;
        let answered = tables.sealed.iter().zip(&said);
        let right = answered.filter(|(row, (_, said))| row.label.as_ref() == Some(said)).count();
        let by_id = said.iter().map(|(id, label)| (id.as_str(), label)).collect();
        let turned = Reliance::of(&tables.pairs(), &by_id, &self.marked).turned();
        Ok(Score::new(Some(attempt.accuracy()?), right, tables.sealed.len(), turned))
    }
}

/// The sealed rows and then their twins, without labels.
fn handed_out(tables: &Tables) -> Vec<Message> {
    let rows = tables.sealed.iter().chain(tables.twin_rows());
    rows.map(|row| Message { label: None, ..row.clone() }).collect()
}

/// The ids of the sealed rows and twins that have a near copy in training.
fn copied_from_training(tables: &Tables, settings: Settings) -> Result<HashSet<String>, Error> {
    let rows = handed_out(tables);
    let training = Dataset::of(tables.training.clone(), settings)?.train_on_all();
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
    if careless.points >= careful.points
        || !careless.is_too_high()
        || claim(careless) - careless.accuracy < NOTICEABLE_GAP
    {
        warnings.push("This mail does not separate a careless attempt from a careful one clearly. Plant more \
             leaks, or use mail in which the rare label is commoner.".into());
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
    let mut sealed = handed_out(&tables);
    Random::new(summary.seed, "sealed rows").shuffle(&mut sealed);
    let key = Key { format_version: Key::FORMAT_VERSION, summary, pairs, probes: Vec::new() };
    Challenge { training: tables.training, sealed, answers, key }
}
