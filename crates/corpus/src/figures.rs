//! Counts and shares as every spamlab crate writes them.

use std::fmt::Display;

use crate::Label;

/// With thousands separated.
pub fn count(number: impl Display) -> String {
    let mut digits = number.to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    digits
}

/// `1 message`, `2 messages`.
pub fn several(number: impl Display, noun: &str) -> String {
    let number = count(number);
    match noun.strip_suffix("ly") {
        _ if number == "1" => format!("1 {noun}"),
        Some(stem) => format!("{number} {stem}lies"),
        None => format!("{number} {noun}s"),
    }
}

/// A label inside a sentence. Any but the two everyday ones is quoted, since `10 0 called 1`
/// and `3 no called yes` cannot be read.
pub fn named(label: &Label) -> String {
    if label.is_spam_or_ham() { label.to_string() } else { format!("\"{label}\"") }
}

/// One decimal, or more where rounding would wrongly show 100% or 0%.
pub fn percent(share: f64) -> String {
    format!("{:.*}%", decimals(share), 100.0 * share)
}

/// `share` minus `other` in percentage points, with its sign. It is the difference of the two as
/// [`percent`] writes them, so that a reader who subtracts gets the same.
pub fn points(share: f64, other: f64) -> String {
    let written = |share: f64| percent(share).trim_end_matches('%').parse().unwrap_or(f64::NAN);
    let gap: f64 = written(share) - written(other);
    if gap == 0.0 {
        "0.0".to_owned()
    } else {
        format!("{gap:+.*}", decimals(share).max(decimals(other)))
    }
}

fn decimals(share: f64) -> usize {
    let hides = |decimals: &i32| {
        let scale = 10_f64.powi(decimals + 2);
        share != share.round() && (share * scale).round() == share.round() * scale
    };
    (1..5).find(|decimals| !hides(decimals)).unwrap_or(5) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_is_the_difference_of_the_figures_as_they_are_written() {
        // 86.26% and 80.14% are 6.12 points apart, and are written as 86.3% and 80.1%.
        assert_eq!(points(0.8626, 0.8014), "+6.2");
        assert_eq!(points(0.9776, 0.9774), "+0.1");
        assert_eq!(points(0.9771, 0.9774), "0.0");
        assert_eq!(points(0.9997, 1.0), "-0.03");
    }

    #[test]
    fn only_spam_and_ham_go_unquoted() {
        let names = ["Spam", "ham", "0", "no"].map(|name| named(&Label::new(name)));
        assert_eq!(names, ["spam", "ham", "\"0\"", "\"no\""]);
    }
}
