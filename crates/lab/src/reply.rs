//! What the page gets back. Errors and warnings name the lab's controls in place of flags.

use serde::Serialize;
use serde_json::Value;
use spamlab::report::terminal::harmless;
use spamlab::{Advice, Advise, Syntax};

pub(crate) type Outcome = Result<Reply, Failure>;

#[derive(Serialize)]
pub(crate) struct Reply {
    result: Value,
    /// What does the same at a terminal.
    commands: Vec<String>,
    warnings: Vec<String>,
    files: Vec<String>,
    #[serde(skip)]
    pub contents: Vec<Vec<u8>>,
}

impl Reply {
    pub(crate) fn new(result: Value, commands: impl IntoIterator<Item = String>) -> Reply {
        let (warnings, files, contents) = Default::default();
        Reply { result, commands: commands.into_iter().collect(), warnings, files, contents }
    }

    pub(crate) fn warning_of<'a>(
        mut self,
        warnings: impl IntoIterator<Item = &'a Advice>,
    ) -> Reply {
        self.warnings.extend(warnings.into_iter().map(worded));
        self
    }

    pub(crate) fn with_file(mut self, name: &str, content: impl Into<Vec<u8>>) -> Reply {
        self.files.push(name.to_owned());
        self.contents.push(content.into());
        self
    }

    pub(crate) fn with_files(self, files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Reply {
        files.into_iter().fold(self, |reply, (name, content)| reply.with_file(&name, content))
    }
}

#[derive(Serialize)]
pub(crate) struct Failure {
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
