//! From one telling piece of a marker to all of its text, so that removing it leaves no trace.

use itertools::Itertools;
use spamlab_evaluator::share_where;
use spamlab_tokenizer::Removal;

const MOST_PLACES: usize = 40;
/// How far a marker may reach on each side of its piece, in characters.
const MOST_ADDED: usize = 90;

/// The piece that `search` finds, with whatever nearly always stands around it on its line in the
/// label's `marked` texts. `None` if they do not have it.
pub(super) fn whole_marker(search: &Removal, marked: &[&str]) -> Option<String> {
    // Digits at the end may be a serial number. Those that the texts share are added again below.
    let place_in = |text: &str| {
        let place = search.find(text, 0)?;
        let stem = text[place.clone()].trim_end_matches(|c: char| c.is_ascii_digit());
        Some(place.start..place.start + stem.len())
    };
    let places = marked.iter().filter_map(|text| Some((*text, place_in(text)?)));
    let places = places.take(MOST_PLACES).collect_vec();
    let (text, piece) = places.first()?;
    let before = shared_start(places.iter().map(|(text, place)| text[..place.start].chars().rev()));
    let after = shared_start(places.iter().map(|(text, place)| text[place.end..].chars()));
    let before: String = before.chars().rev().collect();
    let piece = text[piece.clone()].split_ascii_whitespace().join(" ");
    let joined = |before: &str, after: &str| [before, &piece, after].concat().trim().to_owned();
    let is_removed = |marker: &String| {
        Removal::of(&[marker]).is_some_and(|removal| {
            share_where(&places, |(text, _)| removal.find(text, 0).is_some()) > 0.5
        })
    };
    // What is shared may end inside a word, and a phrase is removed only as whole words.
    let whole_words = joined(
        before.trim_start_matches(char::is_alphabetic),
        after.trim_end_matches(char::is_alphabetic),
    );
    [joined(&before, &after), whole_words].into_iter().find(is_removed)
}

/// The characters that nine in ten of these start with, up to the end of a line.
fn shared_start(texts: impl Iterator<Item = impl Iterator<Item = char>>) -> String {
    let mut texts: Vec<_> = texts.collect();
    let mut shared = String::new();
    let enough = (9 * texts.len()).div_ceil(10);
    for _ in 0..MOST_ADDED {
        let next = texts.iter_mut().map(Iterator::next).collect_vec();
        let is_shared =
            |c: &char| next.iter().filter(|&&other| other == Some(*c)).count() >= enough;
        let Some(common) =
            next.iter().flatten().copied().find(is_shared).filter(|c| !c.is_control())
        else {
            break;
        };
        let mut agrees = next.iter().map(|&character| character == Some(common));
        texts.retain(|_| agrees.next() == Some(true));
        shared.push(common);
    }
    shared
}

/// Leaves `Subject:` or `http://` in place if the other labels have it too, since its absence from the
/// `marked` texts would be a new marker.
pub(super) fn without_common_ends<'a>(
    marker: &'a str,
    marked: &[&str],
    others: &[&str],
) -> &'a str {
    let share = |texts: &[&str], has: &dyn Fn(&str) -> bool| {
        share_where(texts.iter().copied().take(MOST_PLACES), has)
    };
    // Of `ends`, shortest first: the length of the longest that should stay. An end stays if the label
    // would be further from the others without it than with it.
    let longest_to_stay = |ends: &mut dyn Iterator<Item = &str>| {
        let ends = ends.map(|end| (end, share(others, &|text| text.contains(end.trim()))));
        let stays = |&(end, in_others): &(&str, f64)| {
            let in_marker = marker.matches(end.trim()).count();
            let left = share(marked, &|text| text.matches(end.trim()).nth(in_marker).is_some());
            in_others - left > 1.0 - in_others
        };
        let common = ends.take_while(|&(_, in_others)| in_others > 0.5);
        common.filter(stays).last().map_or(0, |(end, _)| end.len())
    };
    let gaps = |text: &'a str| {
        text.match_indices(|c: char| c == ' ' || c.is_ascii_punctuation()).map(|(at, _)| at)
    };
    let mut starts =
        gaps(marker).map(|at| &marker[..=at]).filter(|start| start.len() < marker.len());
    let rest = marker[longest_to_stay(&mut starts)..].trim();
    let mut ends = gaps(rest).rev().filter(|&at| at > 0).map(|at| &rest[at..]);
    rest[..rest.len() - longest_to_stay(&mut ends)].trim()
}
