//! The signs by which mail programs set off another person's mail inside a message.

use itertools::Itertools;

/// How a forward's subject starts, in lower case.
const FORWARD_SUBJECTS: [&str; 6] = ["fw", "fwd", "wg", "tr", "rv", "enc"];
/// What stands before a mail that is forwarded or answered, in lower case.
const INTRODUCTIONS: [&str; 17] = [
    // Outlook's rule, which reading also puts before an attached mail.
    "\n________________________________\n",
    "original message",
    "forwarded message",
    "forwarded by",
    "\nfrom:",
    "\nfrom :",
    "wrote:",
    "wrote :",
    "writes:",
    "nachricht-",
    "nachricht -",
    "schrieb ",
    "message d'origine",
    "message transféré",
    "a écrit",
    "mensaje original",
    "escribió:",
];

pub(super) fn is_forward(text: &str) -> bool {
    let subject = text.lines().next().unwrap_or_default();
    let prefixes = subject.rsplit_once(':').map_or("", |(prefixes, _)| prefixes);
    let mut words =
        prefixes.split(':').filter_map(|part| part.trim_end().rsplit([' ', '[']).next());
    words.any(|word| FORWARD_SUBJECTS.iter().any(|known| word.eq_ignore_ascii_case(known)))
}

/// The other lines, as words with one space after each.
pub(super) fn without_quoted_lines(text: &str) -> String {
    let mut words = String::with_capacity(text.len() + 1);
    let lines = text.lines().filter(|line| !is_quoted(line));
    lines.flat_map(str::split_ascii_whitespace).for_each(|word| words.extend([word, " "]));
    words
}

/// Where another mail may start that has no mark on its lines, in order.
pub(super) fn starts_of_other_mail(text: &str) -> impl Iterator<Item = usize> {
    /// Each costs a scoring, and a real thread has few.
    const MOST: usize = 100;
    let lower = text.to_ascii_lowercase();
    let ends = |introduction: &'static &str| {
        lower.match_indices(introduction).map(|(start, found)| start + found.len())
    };
    let starts = INTRODUCTIONS.iter().flat_map(ends).chain(header_blocks(text)).sorted_unstable();
    let is_unmarked = |start: &usize| {
        !text[*start..].lines().skip(1).find(|line| !line.trim().is_empty()).is_some_and(is_quoted)
    };
    starts.take(MOST).filter(is_unmarked)
}

/// In any language: the start of a line such as `Von: ann@example.org`, with another header below it.
fn header_blocks(text: &str) -> impl Iterator<Item = usize> {
    const LONGEST_NAME: usize = 24;
    let is_header =
        |line: &str| line.split_once(": ").is_some_and(|(name, _)| name.len() <= LONGEST_NAME);
    let line_starts = text.match_indices('\n').map(|(end, _)| end + 1);
    line_starts.filter(move |&start| {
        let mut lines = text[start..].lines();
        lines.next().is_some_and(|line| line.contains('@') && is_header(line))
            && lines.next().is_some_and(is_header)
    })
}

fn is_quoted(line: &str) -> bool {
    line.trim_start().starts_with(['>', '|'])
}
