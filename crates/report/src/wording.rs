//! Phrases that the terminal and the pages share.

use serde::Serialize;
use spamlab_corpus::{Fingerprint, Label, Meaning};
use spamlab_evaluator::{Band, Ranked, Ranking, Report, Setup, Standing};
use spamlab_splitter::{By, Similarity};
use ts_rs::TS;

use crate::figures::{count, named, percent, several};

const NAME_LENGTH: usize = 18;
pub(crate) const NO_COPIES: &str = "No copies cross this split.";
pub(crate) const UNCHECKED: &str = "Whether these messages leaked into training is unknown: to check, give spamlab score --train and --test.";

/// At most `length` characters, for a name in a table.
pub(crate) fn shortened(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some(_) => text.chars().take(length - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// A label inside a sentence that must stay short.
pub(crate) fn short_name(label: &Label) -> String {
    named(&Label::new(&shortened(label.as_str(), NAME_LENGTH)))
}

/// How the models behind a report were trained, to follow its number of messages.
pub(crate) fn training(report: &Report, setup: &Setup) -> String {
    match &report.folds[..] {
        _ if setup.online => ", each classified and then learned, in date order".to_owned(),
        [] => String::new(),
        [only] => format!(", trained on {}", count(only.training_messages)),
        folds => format!(", over {} folds", folds.len()),
    }
}

/// How the mail was split, and which messages could not be treated like the rest. An online run has no `by`.
pub(crate) fn splitting(by: Option<&By>, lacking: usize, dropped_copies: usize) -> Vec<String> {
    let [messages, dropped] = [lacking, dropped_copies].map(|count| several(count, "message"));
    let lacking = (lacking > 0).then(|| match by {
        None | Some(By::Time) => format!("Excluded: {messages} with no plausible date."),
        Some(By::Column(name)) => {
            format!("Placed by near copies alone: {messages} with no \"{name}\".")
        }
        Some(_) => format!("Placed by near copies alone: {messages} with no sender."),
    });
    let dropped =
        (dropped_copies > 0).then(|| format!("Excluded: {dropped} with a near copy in training."));
    let rule = by.map(|by| format!("Split by {by}: {}", by.description()));
    [rule, lacking, dropped].into_iter().flatten().collect()
}

pub(crate) fn fingerprints(corpus: Fingerprint, split: Option<Fingerprint>) -> String {
    let split = split.map(|split| format!(", split {}", split.short()));
    format!("Corpus {}{}", corpus.short(), split.unwrap_or_default())
}

pub(crate) fn copy_rule(similarity: f64) -> String {
    format!("similarity {similarity} or more, or the same but for numbers or the subject")
}

/// A score holds only for the similarity at which its copies were searched for.
pub(crate) fn other_similarity(similarity: Option<f64>) -> Option<String> {
    let usual = f64::from(Similarity::default());
    let own = similarity.filter(|&own| own != usual)?;
    let risk = if own > usual { ", so copies that are less similar count as new mail" } else { "" };
    Some(format!(
        "Near copies were searched for at a similarity of {own}, not the usual {usual}{risk}."
    ))
}

/// The share of right verdicts among some messages, as a table's cell.
pub(crate) fn share_of(share: f64, messages: u64) -> String {
    if messages == 0 {
        "none".to_owned()
    } else {
        format!("{} of {}", percent(share), count(messages))
    }
}

pub(crate) fn band_name(&Band { from, to, .. }: &Band) -> String {
    if from == to { "the same words".to_owned() } else { format!("{from:.1} to under {to:.1}") }
}

/// Why the score on the clean messages of a reviewed report is not yet the true one.
pub(crate) fn what_clean_lacks(report: &Report) -> String {
    let Some(clean) = report.review.as_ref().and_then(|review| review.clean.as_ref()) else {
        return "No test message is clean.".to_owned();
    };
    let is_gone = |label: &&Label| {
        report.per_label[label].messages > 0 && clean.per_label[label].messages == 0
    };
    match report.labels.iter().find(is_gone) {
        Some(label) => format!(
            "Every \"{label}\" message has a copy or a relative in training, so the clean score says nothing about that label."
        ),
        None => "The clean messages may have another mix of labels, so compare label by label too."
            .to_owned(),
    }
}

/// The mistakes among a report's verdicts.
pub(crate) fn errors(report: &Report) -> u64 {
    report.messages - report.matrix.iter().enumerate().map(|(class, row)| row[class]).sum::<u64>()
}

/// Who won a comparison. `shown` gives what to call each classifier.
pub(crate) fn outcome(comparison: &Ranking, shown: impl Fn(&str) -> String) -> String {
    if let Some(clean) = &comparison.clean {
        return format!("{} on the clean messages", outcome(clean, shown));
    }
    let [leader, rest @ ..] = &comparison.classifiers[..] else { return String::new() };
    let is_as_good = |cheat: &&Ranked| cheat.report.accuracy >= leader.report.accuracy;
    if let Some(cheat) = comparison.cheats.iter().find(is_as_good) {
        return format!("None is more accurate than \"{}\"", cheat.name);
    }
    let mut own = comparison.differences.iter().take(rest.len());
    match own.find(|pair| pair.better.as_ref() != Some(&leader.name)) {
        Some(pair) => {
            format!("No clear winner between {} and {}", shown(&pair.first), shown(&pair.second))
        }
        None => format!("{} is the most accurate", shown(&leader.name)),
    }
}

/// What follows a classifier's name in a comparison. Where all leaked alike, the heading has said so.
pub(crate) fn marks(Ranked { report, .. }: &Ranked, ranking: &Ranking) -> String {
    let is_unchecked = |other: &Ranked| other.report.standing == Standing::Unchecked;
    let leaks_alone = report.standing.has_copies() && ranking.classifiers.iter().any(is_unchecked);
    let leaked = if leaks_alone { " (LEAKED)" } else { "" };
    let doubtful = if report.risks.is_empty() { "" } else { " (doubtful)" };
    [leaked, doubtful].concat()
}

/// How to speak of the label that is looked for. Only a spam filter catches mail or loses it.
#[derive(Serialize, TS)]
pub(crate) struct Wording {
    pub(crate) positive: String,
    /// All the mail that has the label, to follow "the".
    pub(crate) mail: String,
    /// What happens to a message that rightly gets the label, and one that rightly does not.
    pub(crate) hit: &'static str,
    pub(crate) pass: &'static str,
    /// False positives and false negatives, to follow a count.
    pub(crate) eager: String,
    pub(crate) lazy: String,
    /// The same, as single events.
    pub(crate) eager_example: String,
    pub(crate) lazy_example: String,
}

impl Wording {
    pub(crate) fn of(label: &Label) -> Wording {
        let positive = short_name(label);
        match label.meaning() {
            Some(Meaning::Spam) => Wording {
                mail: positive.clone(),
                hit: "caught",
                pass: "let through",
                eager: format!("real messages lost as {positive}"),
                lazy: format!("{positive} messages let in"),
                eager_example: "a job offer lands in the junk folder".to_owned(),
                lazy_example: "an advert lands in the inbox".to_owned(),
                positive,
            },
            _ => Wording {
                mail: format!("{positive} mail"),
                hit: "found",
                pass: "left alone",
                eager: format!("other messages called {positive}"),
                lazy: format!("{positive} messages missed"),
                eager_example: format!("a message is wrongly called {positive}"),
                lazy_example: format!("a message that is {positive} is missed"),
                positive,
            },
        }
    }
}

/// The mail that was scored: all the `messages`, or a sample of them.
pub(crate) fn scored_mail(messages: usize, sample: Option<usize>) -> String {
    let all = several(messages, "message");
    match sample {
        Some(sample) => format!("a sample of {} of the {all}", count(sample)),
        None => all,
    }
}
