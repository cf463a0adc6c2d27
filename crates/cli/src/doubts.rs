//! Warnings about what works, but is rarely what was meant.

use std::ffi::OsString;

use spamlab_classifier::Model;
use spamlab_corpus::Corpus;
use spamlab_corpus::figures::{count, named, several};
use spamlab_evaluator::Cut;
use spamlab_leakage::Lesson;
use spamlab_splitter::Train;

use crate::input::paths;
use crate::output::folder::SUMMARY_FILE;
use crate::output::warn;

/// Naming a split's folder, or both of its files, undoes the split.
pub(crate) fn warn_if_sides_are_mixed(arguments: &[OsString], advice: &str) {
    let paths = paths(arguments);
    let has = |side: &str| {
        paths.iter().any(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            name.split(|c: char| !c.is_alphabetic()).any(|word| word.starts_with(side))
        })
    };
    let are_both_named = paths.len() > 1 && has("train") && has("test");
    if are_both_named || paths.iter().any(|path| path.join(SUMMARY_FILE).is_file()) {
        warn(format!("The training and test sides of a split were read as one corpus. {advice}"));
    }
}

pub(crate) fn warn_if_one_label(corpus: &Corpus) {
    if let [only] = corpus.labels() {
        warn(format!(
            "Every message is \"{only}\", so a model can say nothing else. Add other mail with LABEL=PATH."
        ));
    }
}

pub(crate) fn warn_if_labels_differ(train: &Corpus, test: &Corpus) {
    if !test.labels().iter().any(|label| train.labels().contains(label)) {
        warn(format!(
            "The sides have no label in common: training has \"{}\" and test has \"{}\". If they \
             are spelled differently, rename them in one side's files first.",
            train.labels()[0],
            test.labels()[0]
        ));
    }
}

pub(crate) fn warn_if_too_little_to_teach(lesson: &Lesson) {
    if lesson.too_little_mail {
        warn(format!(
            "With near copies counted once there are only {}, so luck will move the lesson's \
             scores as much as leaks do. Bring a few hundred, or use builtin.",
            several(lesson.held_out.groups, "message")
        ));
    }
}

/// A rate of one in n cannot be seen in fewer than n messages.
pub(crate) fn warn_if_rate_is_too_fine(cut: Option<Cut>, model: &Model, train: &Train) {
    let (Some(Cut::MaxFalsePositiveRate { rate, .. }), Some(positive)) = (cut, model.positive())
    else {
        return;
    };
    let negatives = train.len() - train.label_counts()[positive];
    if rate * (negatives as f64) < 1.0 {
        warn(format!(
            "{} other than {} cannot show so low a false positive rate. The threshold flags none \
             of them, but may flag about 1 in {} new ones. Bring more such mail.",
            several(negatives, "message"),
            named(&model.labels()[positive]),
            count(negatives + 1)
        ));
    }
}
