//! The lab's controls, by the names on them.

use crate::{Choice, Setting};

pub(crate) fn setting(setting: Setting) -> Option<String> {
    let name = match setting {
        Setting::TextColumn => "Text column",
        Setting::LabelColumn => "Label column",
        Setting::Encoding => "Encoding",
        Setting::Positive => "Label to look for",
        Setting::Remove => "Remove a text",
        Setting::By => "Split",
        Setting::Folds => "Test on every message",
        Setting::Classifier => "Classifier",
        Setting::DropCopies => "Drop copies",
        Setting::Prevalence => "Share of spam",
        Setting::AllowPrivate => "Use private mail",
        _ => return None,
    };
    Some(format!("“{name}”"))
}

pub(crate) fn choice(choice: &Choice) -> Option<String> {
    let control = setting(choice.setting)?;
    Some(match &Vec::from_iter(choice.values())[..] {
        [] => control,
        values => format!("{control} set to {}", values.join(", ")),
    })
}

pub(crate) fn labelled(label: &str) -> String {
    match label {
        "LABEL" => "the “Label” beside a file".to_owned(),
        _ => format!("the “Label” {label} beside a file"),
    }
}
