//! Keyword arguments and calls.

use crate::{Choice, Setting, Step};

pub(crate) fn keyword(setting: Setting) -> String {
    match setting {
        Setting::Seed => "random_state=".to_owned(),
        _ => format!("{}=", setting.name().replace('-', "_")),
    }
}

pub(crate) fn choice(Choice { setting, value }: &Choice) -> String {
    use Setting::*;
    let is_number = matches!(
        setting,
        Similarity | TestSize | Folds | Seed | Neighbours | Threshold | Prevalence
    );
    let value = match value {
        None => "True".to_owned(),
        Some(number) if is_number => number.clone(),
        Some(text) => quoted(text),
    };
    keyword(*setting) + &value
}

pub(crate) fn arguments(step: &Step) -> String {
    let mail = step.mail.iter().map(|source| quoted(source));
    mail.chain(step.choices.iter().map(choice)).collect::<Vec<_>>().join(", ")
}

pub(crate) fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\x{:02x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
