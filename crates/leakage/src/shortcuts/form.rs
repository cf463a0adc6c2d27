//! Labels that differ in how their mail is written down, as mail from two collections does.

use rayon::prelude::*; use spamlab_corpus::Message;
use spamlab_splitter::Dataset;
use spamlab_tokenizer::subject_and_body;

use super::markers::Markers; use super::rule::{Rule, Tally, ranked};
use super::sample;

/// A form is a shortcut if more of one label than this has it, and almost none of the rest.
const LEAST_SHARE: f64 = 0.4;
/// The form of a text shows in this many bytes.
const BYTES_READ: usize = 2000;

/// What a message has if the test holds, what it has if not, and the test.
type Form = (&'static str, &'static str, fn(&Message) -> bool);

const FORMS: [Form; 11] = [
    ("capital letters", "no capital letters", |one| start(one).contains(char::is_uppercase)),
    ("small letters", "no small letters", |one| start(one).contains(char::is_lowercase)),
    ("a long text with no punctuation", "punctuation, or a short text", lacks_punctuation),
    ("spaces before their punctuation", "no spaces before their punctuation", is_spaced_out),
    ("double spaces", "no double spaces", |one| start(one).contains("  ")),
    ("a space at one end", "no space at either end", |one| one.text.trim().len() < one.text.len()),
    ("line breaks in the body", "a body of one line", |one| subject_and_body(start(one)).1.trim().contains('\n')),
    ("HTML tags", "no HTML tags", |one| start(one).contains("</")),
    ("a subject", "no subject", |one| !subject_and_body(&one.text).0.is_empty()),
    // Raw mail has these, and most other file formats do not.
    ("a sender", "no sender", |one| one.sender.is_some()),
    ("a date", "no date", |one| one.date.is_some()),
];

/// For each form that gives a label away, the rule that says so best. A form that only the
/// `markers` bring, such as a tag's capital letters, does not count.
pub(crate) fn rules(dataset: &Dataset, markers: Option<&Markers>) -> Vec<Rule> {
let rows = sample::for_shortcuts(dataset);
let best = |(with, without, test): Form| {
let shortcuts = |holds: &(dyn Fn(&Message) -> bool + Sync)| {
let mut tallies = Tally::of_each(dataset, &rows, |row| vec![holds(&dataset.messages()[row])]);
tallies.retain(|(_, tally)| tally.is_shortcut_for(LEAST_SHARE));
tallies
};
let mut found = shortcuts(&test);
if let Some(markers) = markers.filter(|_| !found.is_empty()) {
found = shortcuts(&|message| test(markers.removed_from(message).as_ref().unwrap_or(message)));
}
let rule = |(has, tally): (bool, Tally)| Rule {
condition: (if has { with } else { without }).to_owned(),
tally: tally.recounted(dataset, |row| test(&dataset.messages()[row]) == has),
};
ranked(found.into_iter().map(rule)).into_iter().next()
};
ranked(FORMS.into_par_iter().filter_map(best).collect::<Vec<_>>())
}

fn start(message: &Message) -> &str {
    &message.text[..message.text.floor_char_boundary(BYTES_READ)]
}

/// People leave it out of a short note, too.
fn lacks_punctuation(message: &Message) -> bool {
message.text.len() > 80 && start(message).chars().all(|c| c.is_alphanumeric() || c.is_whitespace())
}

/// As in "hello , world .", which is how some collections store their mail.
fn is_spaced_out(message: &Message) -> bool {
    let before_marks = start(message).as_bytes().array_windows().filter(|[_, mark]| b",.".contains(mark));
    before_marks.map(|&[before, _]| if before == b' ' { 1 } else { -1 }).sum::<i32>() > 0
}
