use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use spamlab_corpus::{Label, Message};

use crate::options::TextRules;

/// Mail to read: a file, a folder or something in memory, perhaps with one label for all of it.
/// `Display` names it as a command line would.
#[derive(Clone, Debug)]
pub struct Source {
    path: PathBuf,
    pub(crate) label: Option<Label>,
    pub(crate) content: Content,
    pub(crate) text_rules: TextRules,
    /// The argument that it was parsed from.
    typed: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    OnDisk,
    Bytes(Arc<Vec<u8>>),
    Messages { format: String, messages: Arc<Vec<Message>> },
}

impl Source {
    /// A file or folder. The path is taken as it stands.
    pub fn new(path: impl Into<PathBuf>) -> Source {
        Source {
            path: path.into(),
            label: None,
            content: Content::OnDisk,
            text_rules: TextRules::Current,
            typed: None,
        }
    }

    /// The content of a file. `name` starts its ids, and its extension may choose the reader.
    pub fn from_bytes(name: &str, bytes: Vec<u8>) -> Source {
        Source { content: Content::Bytes(Arc::new(bytes)), ..Source::new(name) }
    }

    /// Messages that need no reading. Errors and advice call them `name`.
    pub fn from_messages(name: &str, messages: Vec<Message>) -> Source {
        Source::new(name).with_messages("messages in memory", messages)
    }

    /// Reads `PATH` or `LABEL=PATH`. An existing path that contains `=` is a path.
    pub fn parse(argument: &OsStr) -> Source {
        let whole = Path::new(argument);
        let (path, label) = match split_label(whole).filter(|_| !whole.exists()) {
            Some((label, path)) => (from_home(path), Some(label)),
            None => (whole.into(), None),
        };
        Source { label, typed: Some(argument.to_string_lossy().into()), ..Source::new(path) }
    }

    /// Gives `label` to every message, in place of any that it has.
    #[must_use]
    pub fn labelled(self, label: &str) -> Source {
        Source { label: Some(Label::new(label)), typed: None, ..self }
    }

    /// Gives `messages` instead of opening the path, which then only names them. The account
    /// lists `format` among the formats that were read.
    #[must_use]
    pub fn with_messages(self, format: &str, messages: Vec<Message>) -> Source {
        let content = Content::Messages { format: format.into(), messages: Arc::new(messages) };
        Source { content, ..self }
    }

    /// Takes the text from each mail as the release with that version of the tokenizer did, so that
    /// a stored model meets the text that it was trained on.
    #[must_use]
    pub fn for_tokenizer_version(self, version: u32) -> Source {
        let text_rules = match version {
            1 => TextRules::First,
            2 => TextRules::Second,
            _ => TextRules::Current,
        };
        Source { text_rules, ..self }
    }

    /// Where it is, or its name if it is in memory.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is a path to open.
    pub fn is_on_disk(&self) -> bool {
        matches!(self.content, Content::OnDisk)
    }
}

impl<P: AsRef<Path>> From<P> for Source {
    fn from(path: P) -> Source {
        Source::new(path.as_ref())
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.typed, &self.label) {
            (Some(typed), _) => f.write_str(typed),
            (None, Some(label)) => write!(f, "{label}={}", self.path.display()),
            (None, None) => self.path.display().fmt(f),
        }
    }
}

/// Most shells leave the `~` of `spam=~/Junk` as it is.
fn from_home(path: PathBuf) -> PathBuf {
    let expanded = || Some(std::env::home_dir()?.join(path.strip_prefix("~").ok()?));
    expanded().filter(|_| !path.exists()).unwrap_or(path)
}

fn split_label(argument: &Path) -> Option<(Label, PathBuf)> {
    // Only the first component has to be Unicode, so that any folder's files can be named.
    let mut components = argument.components();
    let (label, start) = components.next()?.as_os_str().to_str()?.split_once('=')?;
    let path = match argument.to_str() {
        Some(text) => PathBuf::from(text.split_once('=')?.1),
        None => Path::new(&format!("{start}/")).join(components),
    };
    (!label.trim().is_empty() && !path.as_os_str().is_empty()).then(|| (Label::new(label), path))
}
