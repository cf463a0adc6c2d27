//! Keyword arguments and calls.

use std::iter::once;

use super::{Choice, Setting, Step, Takes, Task};
use itertools::Itertools;

pub(crate) fn setting(setting: Setting) -> String {
    match setting {
        Setting::Force | Setting::Headers => argument(&setting.on()),
        _ => keyword(setting),
    }
}

fn keyword(setting: Setting) -> String {
    match setting {
        Setting::Json => "to_dict()".to_owned(),
        Setting::Train => "the training side as the mail".to_owned(),
        Setting::Model => "spamlab.Classifier.load".to_owned(),
        Setting::Pairs | Setting::Rows => format!(".{}", setting.name()),
        _ => format!("{}=", setting.keyword()),
    }
}

pub(crate) fn choice(choice: &Choice) -> String {
    match choice.setting {
        Setting::Classifier => format!("spamlab.Classifier({})", value(choice)),
        _ => argument(choice),
    }
}

fn argument(choice: &Choice) -> String {
    keyword(choice.setting) + &value(choice)
}

fn value(choice: &Choice) -> String {
    match choice.values().collect_vec()[..] {
        [] => "True".to_owned(),
        [number] if matches!(choice.setting.takes(), Takes::Number(_)) => number.to_owned(),
        [text] => quoted(text),
        _ => format!("[{}]", choice.values().map(quoted).join(", ")),
    }
}

/// `None` for a task that only the command does.
pub(crate) fn call(step: &Step) -> Option<String> {
    use Setting::*;
    let given = |setting| step.choices.iter().find(|choice| choice.setting == setting);
    let name = given(Classifier).map_or_else(|| quoted("overlap"), value);
    let classifier = format!("spamlab.Classifier({})", listed(name, step, |one| one == Neighbours));
    let is_keyword = |one| !matches!(one, Classifier | Neighbours | Output | Pairs | Rows);
    let keywords = listed(mail(step), step, is_keyword);
    let read = format!("spamlab.read({})", listed(mail(step), step, Setting::is_for_reading));
    Some(match step.task {
        Task::Inspect => read,
        Task::Split => {
            let others = |one: Setting| is_keyword(one) && !one.is_for_reading();
            format!("spamlab.train_test_split({})", listed(read, step, others))
        }
        Task::Train => format!("{classifier}.fit(texts, labels).save(path)"),
        Task::Evaluate => format!("spamlab.evaluate({classifier}, {keywords})"),
        Task::Leaks => format!("spamlab.leaks({classifier}, {keywords})"),
        Task::Audit => {
            let own = given(Classifier).or(given(Neighbours));
            let own = own.map(|_| format!(", classifier={classifier}")).unwrap_or_default();
            let table = given(Pairs).or(given(Rows)).map(|table| keyword(table.setting));
            format!("spamlab.audit({keywords}{own}){}", table.unwrap_or_default())
        }
        _ => return None,
    })
}

fn listed(first: String, step: &Step, keeps: impl Fn(Setting) -> bool) -> String {
    let kept = step.choices.iter().filter(|choice| keeps(choice.setting));
    once(first).chain(kept.map(argument)).join(", ")
}

/// A source called `<train>` is a data frame, and is written as the variable `train`.
fn mail(step: &Step) -> String {
    let one = |source: &String| match source.strip_prefix('<').and_then(|s| s.strip_suffix('>')) {
        Some(variable) => variable.to_owned(),
        None if source == "CORPUS" => "mail".to_owned(),
        None => quoted(source),
    };
    match &step.mail[..] {
        [] => "mail".to_owned(),
        [only] => one(only),
        several => format!("[{}]", several.iter().map(one).join(", ")),
    }
}

pub(crate) fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\x{:02x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
