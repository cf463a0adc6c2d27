//! The signs by which mail programs set off another person's mail inside a message.

/// How a forward's subject starts, in lower case.
const FORWARD_SUBJECTS: [&str; 6] = ["fw", "fwd", "wg", "tr", "rv", "enc"];
/// What stands before a mail that is forwarded or answered, in lower case.
const INTRODUCTIONS: [&str; 16] = [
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
    let mut own = String::with_capacity(text.len() + 1);
    let lines = text.lines().filter(|line| !is_quoted(line));
    lines.flat_map(str::split_ascii_whitespace).for_each(|word| own.extend([word, " "]));
    own
}

/// Where another mail may start that has no mark on its lines, in order.
pub(super) fn starts_of_other_mail(text: &str) -> impl Iterator<Item = usize> {
    /// Each costs a scoring, and a real thread has few.
    const MOST: usize = 100;
    let lower = text.to_ascii_lowercase();
    let ends = |introduction: &'static &str| {
        lower.match_indices(introduction).map(|(start, found)| start + found.len())
    };
    let mut starts = Vec::from_iter(INTRODUCTIONS.iter().flat_map(ends));
    starts.sort_unstable();
    let is_unmarked = |start: &usize| {
        !text[*start..].lines().skip(1).find(|line| !line.trim().is_empty()).is_some_and(is_quoted)
    };
    starts.into_iter().take(MOST).filter(is_unmarked)
}

fn is_quoted(line: &str) -> bool {
    line.trim_start().starts_with(['>', '|'])
}
