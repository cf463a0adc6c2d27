//! Flags and command lines.

use super::{Choice, Setting, Syntax};
use itertools::Itertools;

pub(crate) fn flag(setting: Setting) -> String {
    match setting {
        Setting::Output => "-o".to_owned(),
        Setting::Neighbours => "-k".to_owned(),
        _ => format!("--{}", setting.name()),
    }
}

pub(crate) fn choice(choice: &Choice, syntax: Syntax) -> String {
    let flag = flag(choice.setting);
    let with_value = |value: &str| {
        // On its own, a value that starts with a dash would be taken for a flag.
        let joint = if value.starts_with('-') { '=' } else { ' ' };
        format!("{flag}{joint}{}", syntax.quoted(value))
    };
    match choice.value {
        None => flag,
        Some(_) => choice.values().map(with_value).join(" "),
    }
}

fn is_plain(text: &str, punctuation: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || punctuation.contains(c))
}

pub(crate) fn quoted_for_posix(text: &str) -> String {
    if is_plain(text, "_-./=:,+@%") {
        return text.to_owned();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// Double quotes are the only kind that both cmd and PowerShell know.
pub(crate) fn quoted_for_windows(text: &str) -> String {
    if is_plain(text, r"_-./\=:+") {
        return text.to_owned();
    }
    // A backslash before a quote would escape it, unless it is doubled.
    let before_quote =
        |piece: &str| piece.to_owned() + &piece[piece.trim_end_matches('\\').len()..];
    format!("\"{}\"", text.split('"').map(before_quote).join("\"\""))
}
