//! Writes the leaks into the training mail, and into twins of some sealed messages.
//!
//! Every leak marks the same label, so that in the sealed mail their absences do not cancel out.

use itertools::Itertools;
use spamlab_common::Random;
use spamlab_corpus::figures::count;
use spamlab_corpus::{Column, Label, Message};
use spamlab_splitter::Settings;

use crate::Leak;
use crate::disguise::{Disguise, INNOCENT_COLUMN};
use crate::key::Pair;

/// The percentage of messages that get a tag or a value: in the marked label, and in the others.
const PERCENT_MARKED: usize = 97;
const PERCENT_OF_OTHERS_MARKED: usize = 1;
const MOST_COPIES_EACH: usize = 10;
/// Of the sealed messages, the most that get a twin with the tag, and with each other leak. A model
/// of the text alone can use only the tag.
const TAGGED_TWINS: usize = 100;
const OTHER_TWINS: usize = 25;
/// In characters. A longer text outweighs the tag, even for a model that relies on it. A shorter one
/// lets the tag's letters turn an honest model, and a model of a text's length calls all of them ham.
const TAGGED_LENGTH: usize = 200;

/// The mail before anything is planted, and how to plant in it.
pub(crate) struct Planter {
    /// It has no twins yet.
    pub(crate) mail: Tables,
    /// The label that the leaks give away.
    pub(crate) marked: Label,
    pub(crate) disguise: Disguise,
    pub(crate) settings: Settings,
    pub(crate) seed: u64,
}

/// The rows of a challenge. Sealed messages still have their labels.
#[derive(Clone)]
pub(crate) struct Tables {
    pub(crate) training: Vec<Message>,
    pub(crate) sealed: Vec<Message>,
    pub(crate) twins: Vec<SealedTwin>,
}

impl Tables {
    pub(crate) fn twin_rows(&self) -> impl Iterator<Item = &Message> {
        self.twins.iter().flat_map(SealedTwin::rows)
    }

    pub(crate) fn pairs(&self) -> Vec<Pair> {
        let pair = |SealedTwin { leak, of, control, message }: &SealedTwin| Pair {
            leak: *leak,
            without: control.as_ref().unwrap_or(&self.sealed[*of]).id.clone(),
            with: message.id.clone(),
            is_control: control.is_some(),
        };
        self.twins.iter().map(pair).collect()
    }
}

/// A copy of a sealed message, with one leak added. It is not scored.
#[derive(Clone)]
pub(crate) struct SealedTwin {
    leak: Leak,
    /// A position among the sealed messages.
    of: usize,
    /// For the tag, what it is compared with: the same start of the message, behind a decoy.
    control: Option<Message>,
    message: Message,
}

impl SealedTwin {
    pub(crate) fn rows(&self) -> impl Iterator<Item = &Message> {
        self.control.iter().chain([&self.message])
    }
}

impl Planter {
    pub(crate) fn plant(&self, leaks: &[Leak]) -> Tables {
        let mut tables = self.mail.clone();
        let Tables { training, sealed, twins } = &mut tables;
        if leaks.contains(&Leak::LaterColumn) {
            let column = |name: &str, value| Column { name: name.into(), value, is_json: false };
            for message in training.iter_mut().chain(&mut *sealed) {
                let marks = message.text.matches('!').count();
                let marks = if marks > 0 { marks.to_string() } else { String::new() };
                message.columns = vec![
                    column(INNOCENT_COLUMN, marks),
                    column(self.disguise.column, String::new()),
                ];
            }
        }

        for &leak in leaks.iter().filter(|&&leak| leak != Leak::Oversampling) {
            let mut random = Random::new(self.seed, &leak.to_string());
            for row in self.rows_to_mark(&mut random) {
                self.mark(&mut training[row], leak, &mut random);
            }
            // Chosen without a look at the labels, so that having a twin does not reveal a label.
            let mut rows = (0..sealed.len()).collect_vec();
            random.shuffle(&mut rows);
            rows.truncate(if leak == Leak::FilterTag { TAGGED_TWINS } else { OTHER_TWINS });
            for of in rows {
                let mut message = sealed[of].clone();
                let mut control = None;
                if leak == Leak::FilterTag {
                    message.text = message.excerpt(TAGGED_LENGTH);
                    let text = format!("{} {}", self.disguise.decoy(&mut random), message.text);
                    control = Some(Message { text, ..message.clone() });
                }
                self.mark(&mut message, leak, &mut random);
                twins.push(SealedTwin { leak, of, control, message });
            }
        }
        if leaks.contains(&Leak::Oversampling) {
            let (rare, copies) = self.copies();
            let originals = training.iter().filter(|message| message.label.as_ref() == Some(rare));
            training.extend(originals.cycle().take(copies).cloned().collect_vec());
        }

        self.number(&mut tables, leaks.contains(&Leak::IdOrder));
        tables
    }

    /// What was done, for the instructor.
    pub(crate) fn describe(&self, leak: Leak) -> String {
        let Disguise { tag, column, is_sorted, .. } = &self.disguise;
        let label = &self.marked;
        let shares = format!(
            "about {PERCENT_MARKED}% of the \"{label}\" messages and {PERCENT_OF_OTHERS_MARKED}% of the others"
        );
        match leak {
            Leak::Oversampling => {
                let (rare, copies) = self.copies();
                format!("{} rows are copies of \"{rare}\" messages, under new ids.", count(copies))
            }
            Leak::FilterTag => {
                format!("{tag} is at the start of {shares}. New mail has no such marker yet.")
            }
            Leak::LaterColumn => {
                format!("The column {column} is filled in for {shares}. In new mail it is empty.")
            }
            Leak::IdOrder => format!(
                "The \"{label}\" messages have the lowest ids{}. New mail gets ever higher ones.",
                if *is_sorted { ", and come first" } else { "" }
            ),
        }
    }

    fn is_marked(&self, message: &Message) -> bool {
        message.label.as_ref() == Some(&self.marked)
    }

    /// Most training rows of the marked label, and a few of the others.
    fn rows_to_mark(&self, random: &mut Random) -> Vec<usize> {
        let mut chosen = Vec::new();
        for (has_label, percent) in [(true, PERCENT_MARKED), (false, PERCENT_OF_OTHERS_MARKED)] {
            let messages = self.mail.training.iter();
            let mut rows =
                messages.positions(|message| self.is_marked(message) == has_label).collect_vec();
            random.shuffle(&mut rows);
            chosen.extend(&rows[..(rows.len() * percent + 50) / 100]);
        }
        chosen
    }

    fn mark(&self, message: &mut Message, leak: Leak, random: &mut Random) {
        let Disguise { tag, values, .. } = &self.disguise;
        match leak {
            Leak::FilterTag => message.text = format!("{tag} {}", message.text),
            Leak::LaterColumn => {
                message.columns[1].value = values[random.below(values.len())].into()
            }
            Leak::Oversampling | Leak::IdOrder => {}
        }
    }

    /// The label with the fewest texts, and how many copies make it as common as the commonest.
    /// Each message is copied at least once.
    fn copies(&self) -> (&Label, usize) {
        let rows = self.mail.training.iter();
        let texts = rows.filter_map(|row| Some((row.label.as_ref()?, &row.text))).into_group_map();
        let most = texts.values().map(Vec::len).max().unwrap_or(0);
        let rarest =
            texts.into_iter().min_by_key(|(label, texts)| (texts.iter().unique().count(), *label));
        let (rare, texts) = rarest.expect("there is training mail");
        (rare, (most - texts.len()).clamp(texts.len(), texts.len() * MOST_COPIES_EACH))
    }

    /// Gives new ids, since the old ones may be paths with the label in them.
    fn number(&self, tables: &mut Tables, follow_label: bool) {
        let Tables { training, sealed, twins } = tables;
        let low = 0;
        let middle = 1;
        let high = 2;
        let mut all = Vec::new();
        for message in training.iter_mut() {
            all.push((if self.is_marked(message) { low } else { middle }, message));
        }
        all.extend(sealed.iter_mut().map(|message| (high, message)));
        for SealedTwin { leak, control, message, .. } in twins {
            all.extend(control.iter_mut().map(|message| (high, message)));
            all.push((if *leak == Leak::IdOrder { low } else { high }, message));
        }
        let mut random = Random::new(self.seed, "ids");
        random.shuffle(&mut all);
        if follow_label {
            all.sort_by_key(|(range, _)| *range);
        }
        for ((_, message), id) in all.into_iter().zip(self.disguise.first_id..) {
            message.id = id.to_string();
        }
        if self.disguise.is_sorted {
            training.sort_by(|a, b| a.id.cmp(&b.id))
        } else {
            random.shuffle(training)
        }
    }
}
