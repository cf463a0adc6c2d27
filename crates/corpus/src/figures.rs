//! Counts and shares as every spamlab crate writes them.

use std::fmt::Display;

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
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// One decimal, and more where that would pass a near miss off as 100% or 0%.
pub fn percent(share: f64) -> String {
    let hides = |decimals: &i32| {
        let scale = 10_f64.powi(decimals + 2);
        share != share.round() && (share * scale).round() == share.round() * scale
    };
    let decimals = (1..5).find(|decimals| !hides(decimals)).unwrap_or(5) as usize;
    format!("{:.decimals$}%", 100.0 * share)
}
