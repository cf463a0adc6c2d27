//! What the page asks for, and the command line that asks for the same.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use spamlab::advice::{Choice, Setting, Step};
use spamlab::report::html::PageSettings;
use spamlab::{Notes, Options, Syntax, Task};

use crate::progress::ToPage;

/// `types.d.ts` in the page's scripts describes it too. A job ignores the fields that it has no use for.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Request {
    pub job: String,
    /// The corpus or the training side. A job may say that it is something else.
    pub mail: Vec<Item>,
    pub test: Vec<Item>,
    /// Predictions, a model, or the teams' files.
    pub files: Vec<Item>,
    pub claims: Option<Item>,
    /// By the name of the flag.
    pub settings: BTreeMap<String, Value>,
    /// A message to classify, a text to search for, or a claim.
    pub text: String,
    pub columns: Vec<String>,
    pub page: usize,
    /// The name of the file or folder to make.
    pub name: String,
    pub format: Option<String>,
    pub is_windows: bool,
    /// Whether the page is redacted though no setting says so, as a private mailbox's lesson is.
    #[serde(skip)]
    pub is_private: bool,
}

/// A file or folder in an upload, or else the built-in mail.
#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct Item {
    pub upload: Option<u32>,
    pub path: String,
    pub label: Option<String>,
}

#[derive(Clone, Deserialize)]
#[serde(untagged)]
pub(crate) enum Value {
    Switch(bool),
    Text(String),
    Texts(Vec<String>),
}

impl Item {
    fn typed(&self) -> String {
        match &self.label {
            Some(label) => format!("{label}={}", self.path),
            None if self.path.starts_with('-') => format!("./{}", self.path),
            None => self.path.clone(),
        }
    }
}

impl Request {
    /// Those that are on, or not empty.
    pub(crate) fn choices(&self) -> Vec<Choice> {
        let choice = |setting: &Setting| match self.settings.get(setting.name())? {
            Value::Switch(is_on) => is_on.then(|| setting.on()),
            Value::Text(text) => (!text.is_empty()).then(|| setting.to(text)),
            Value::Texts(texts) => (!texts.is_empty()).then(|| setting.to_each(texts)),
        };
        Setting::ALL.iter().filter_map(choice).collect()
    }

    pub(crate) fn choice(&self, setting: Setting) -> Option<Choice> {
        self.choices().into_iter().find(|choice| choice.setting == setting)
    }

    pub(crate) fn is_redacted(&self) -> bool {
        self.is_private || self.choice(Setting::Redact).is_some()
    }

    pub(crate) fn options(&self) -> spamlab::Result<Options> {
        let mut options = Options::of(self.choices())?;
        options.progress = Some(Arc::new(ToPage::for_new_work()));
        Ok(options)
    }

    pub(crate) fn shell(&self) -> Syntax {
        if self.is_windows { Syntax::Windows } else { Syntax::Posix }
    }

    /// `items` and `choices` as they are typed, without paths or mail if the result is redacted.
    pub(crate) fn arguments(&self, items: &[Item], choices: Vec<Choice>) -> String {
        let mut step = Step::new(Task::Inspect).on(items.iter().map(Item::typed)).with(choices);
        if self.is_redacted() {
            step.redact();
        }
        self.shell().arguments(&step)
    }

    /// The subcommand `name` on the mail, with all the settings.
    pub(crate) fn command(&self, name: &str) -> String {
        if self.test.is_empty() {
            return format!("spamlab {name} {}", self.arguments(&self.mail, self.choices()));
        }
        let training = self.arguments(&self.mail, Vec::new());
        let test = self.arguments(&self.test, self.choices());
        format!("spamlab {name} --train {training} --test {test}")
    }

    /// `command` with the flag that writes [`Request::name`].
    pub(crate) fn writing(&self, command: &str, flag: Setting) -> String {
        format!("{command} {}", self.shell().choice(&flag.to(&self.name)))
    }

    /// For the page that `command` writes with `flag`.
    pub(crate) fn page_settings(
        &self,
        command: &str,
        flag: Setting,
        notes: &Notes,
    ) -> PageSettings {
        PageSettings {
            command: format!(
                "{command} {}",
                self.shell().choice(&flag.to(PageSettings::REPRODUCED))
            ),
            redact: self.is_redacted(),
            warnings: notes.warnings.iter().map(ToString::to_string).collect(),
        }
    }
}
