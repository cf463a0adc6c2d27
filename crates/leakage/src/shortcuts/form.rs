//! Labels that differ in how their mail is written down, as mail from two collections does.

use spamlab_corpus::Message;
use spamlab_corpus::figures::several;
use spamlab_splitter::Dataset;
use spamlab_tokenizer::subject_and_body;

use super::markers::Markers;
use super::rule::{Rule, RuleTally, ranked};
use super::sample;

/// A form is a shortcut if more of one label than this has it, and almost none of the rest.
const LEAST_SHARE: f64 = 0.4;
/// Numbers of this many digits or more count as one kind.
const LONG_NUMBER: usize = 6;
/// The form of a text shows in this many bytes.
const BYTES_READ: usize = 2000;

/// What a message has if the test holds, what it has if not, and the test.
type Form = (&'static str, &'static str, fn(&Message) -> bool);

const FORMS: [Form; 11] = [
    ("capital letters", "no capital letters", |mail| start(mail).contains(char::is_uppercase)),
    ("small letters", "no small letters", |mail| start(mail).contains(char::is_lowercase)),
    ("over 80 characters and no punctuation", "punctuation or a short text", lacks_punctuation),
    ("spaces before their punctuation", "no spaces before their punctuation", is_spaced_out),
    ("double spaces", "no double spaces", |mail| start(mail).contains("  ")),
    ("a space at one end", "no space at either end", |mail| {
        mail.text.trim().len() < mail.text.len()
    }),
    ("line breaks in the body", "a body of one line", has_line_breaks),
    ("HTML tags", "no HTML tags", |mail| start(mail).contains("</")),
    ("a subject", "no subject", |mail| !subject_and_body(&mail.text).0.is_empty()),
    // Raw mail has these, and most other file formats do not.
    ("a sender", "no sender", |mail| mail.sender.is_some()),
    ("a date", "no date", |mail| mail.date.is_some()),
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Trait {
    /// A position in [`FORMS`], and whether its test holds.
    Form(usize, bool),
    /// A number with this many digits, such as a ticket's.
    WholeNumber(usize),
    /// Such as an earlier filter's score.
    Decimal,
}

/// The traits that give a label away. One that only the `markers` bring, such as a tag's capital
/// letters, does not count.
pub(crate) fn rules(dataset: &Dataset, markers: Option<&Markers>) -> Vec<Rule> {
    let rows = sample::without_copies(dataset);
    let messages = dataset.messages();
    let shortcuts = |markers: Option<&Markers>| {
        let unmarked =
            |row: usize| markers.and_then(|markers| markers.removed_from(&messages[row]));
        let mut tallies = RuleTally::of_each(dataset, &rows, |row| {
            traits(unmarked(row).as_ref().unwrap_or(&messages[row]))
        });
        // Much ordinary spam has a phone number, so a number must be in nearly all of a label.
        tallies.retain(|(kind, tally)| {
            tally.is_shortcut()
                || matches!(kind, Trait::Form(..)) && tally.is_peculiar_to_class(LEAST_SHARE)
        });
        tallies
    };
    let mut found = shortcuts(None);
    if !found.is_empty() && markers.is_some() {
        found = shortcuts(markers);
    }
    // With two labels, a form and its opposite say the same.
    let has_opposite =
        |form: usize| found.iter().any(|(other, _)| *other == Trait::Form(form, true));
    let distinct = found
        .iter()
        .filter(|(kind, _)| !matches!(*kind, Trait::Form(form, false) if has_opposite(form)));
    ranked(distinct.map(|&(kind, tally)| Rule {
        condition: kind.name(),
        tally: tally.recounted(dataset, |row| traits(&messages[row]).contains(&kind)),
    }))
}

impl Trait {
    fn name(self) -> String {
        match self {
            Trait::Form(form, true) => FORMS[form].0.to_owned(),
            Trait::Form(form, false) => FORMS[form].1.to_owned(),
            Trait::WholeNumber(LONG_NUMBER) => format!("a number of {LONG_NUMBER} or more digits"),
            Trait::WholeNumber(digits) => format!("a number of {}", several(digits, "digit")),
            Trait::Decimal => "a number with a decimal point".to_owned(),
        }
    }
}

/// Each at most once.
fn traits(message: &Message) -> Vec<Trait> {
    let forms = FORMS.iter().enumerate().map(|(form, (.., test))| Trait::Form(form, test(message)));
    let mut traits: Vec<Trait> = forms.collect();
    let runs = start(message)
        .split(|c: char| !c.is_ascii_digit() && c != '.')
        .map(|run| run.trim_matches('.'));
    for number in runs.filter(|run| !run.is_empty()) {
        let kind = if number.contains('.') {
            Trait::Decimal
        } else {
            Trait::WholeNumber(number.len().min(LONG_NUMBER))
        };
        if !traits.contains(&kind) {
            traits.push(kind);
        }
    }
    traits
}

fn has_line_breaks(message: &Message) -> bool {
    subject_and_body(start(message)).1.trim().contains('\n')
}

fn start(message: &Message) -> &str {
    &message.text[..message.text.floor_char_boundary(BYTES_READ)]
}

/// People leave it out of a short note, too.
fn lacks_punctuation(message: &Message) -> bool {
    message.text.chars().nth(80).is_some()
        && start(message).chars().all(|c| c.is_alphanumeric() || c.is_whitespace())
}

/// As in "hello , world .", which is how some collections store their mail.
fn is_spaced_out(message: &Message) -> bool {
    let before_marks =
        start(message).as_bytes().array_windows().filter(|[_, mark]| b",.".contains(mark));
    before_marks.map(|&[before, _]| if before == b' ' { 1 } else { -1 }).sum::<i32>() > 0
}
