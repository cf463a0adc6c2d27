//! What the page gets back. Errors and warnings name the lab's controls in place of flags.

use serde::Serialize;
use serde_json::Value;
use spamlab::advice::Setting;
use spamlab::report::terminal::harmless;
use spamlab::{Advice, Advise, Syntax};

use crate::LabResult;

/// The answer to a request.
#[derive(Serialize)]
pub struct Reply {
    result: Value,
    /// What does the same at a terminal.
    commands: Vec<String>,
    warnings: Vec<String>,
    files: Vec<ReplyFile>,
    /// The content of each of its files.
    #[serde(skip)]
    pub contents: Vec<Vec<u8>>,
}

#[derive(Serialize)]
struct ReplyFile {
    name: String,
    /// What writes it at a terminal, where the reply's own commands do not.
    command: Option<String>,
}

impl Reply {
    pub(crate) fn new(result: LabResult) -> Reply {
        Reply {
            result: serde_json::to_value(result).expect("every key is text"),
            commands: Vec::new(),
            warnings: Vec::new(),
            files: Vec::new(),
            contents: Vec::new(),
        }
    }

    pub(crate) fn with_command(mut self, command: String) -> Reply {
        self.commands.push(command);
        self
    }

    pub(crate) fn warning_of(mut self, warnings: impl IntoIterator<Item: Into<Advice>>) -> Reply {
        // The page has already asked whether the files are a split.
        let is_news = |warning: &Advice| !warning.names(Setting::Train);
        let warnings = warnings.into_iter().map(Into::into).filter(is_news);
        self.warnings.extend(warnings.map(|warning| worded(&warning)));
        self
    }

    pub(crate) fn with_file(
        mut self,
        name: impl Into<String>,
        content: impl Into<Vec<u8>>,
        command: Option<String>,
    ) -> Reply {
        self.files.push(ReplyFile { name: name.into(), command });
        self.contents.push(content.into());
        self
    }

    pub(crate) fn with_files(
        self,
        files: impl IntoIterator<Item = (impl Into<String>, Vec<u8>)>,
    ) -> Reply {
        files.into_iter().fold(self, |reply, (name, content)| reply.with_file(name, content, None))
    }
}

/// Why a request has no reply.
#[derive(Debug, Serialize)]
pub struct Failure {
    error: String,
    /// Whether there is no score because test messages have copies in training.
    is_leak: bool,
}

fn worded(advice: &Advice) -> String {
    harmless(advice.worded(Syntax::Lab))
}

impl From<spamlab::Error> for Failure {
    fn from(error: spamlab::Error) -> Failure {
        Failure { error: worded(&error.advice()), is_leak: error.leak().is_some() }
    }
}

impl From<spamlab::ingest::Error> for Failure {
    fn from(error: spamlab::ingest::Error) -> Failure {
        spamlab::Error::from(error).into()
    }
}

impl From<String> for Failure {
    fn from(error: String) -> Failure {
        Failure { error: harmless(error), is_leak: false }
    }
}
