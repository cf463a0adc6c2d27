use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use spamlab_corpus::{Label, Message};

/// A file or folder to read, perhaps with one label for everything in it.
#[derive(Clone, Debug)]
pub struct Source {
    path: PathBuf,
    pub(crate) label: Option<Label>,
    /// What to call their format, and the messages that stand in for the path.
    pub(crate) in_memory: Option<(String, Vec<Message>)>,
}

impl Source {
    /// Reads `PATH` or `LABEL=PATH`. An existing path that contains `=` is a path.
    pub fn parse(argument: &OsStr) -> Source {
        let whole = Path::new(argument);
        let (path, label) = match split_label(whole).filter(|_| !whole.exists()) {
            Some((label, path)) => (from_home(path), Some(label)),
            None => (whole.into(), None),
        };
        Source { path, label, in_memory: None }
    }

    /// Gives `messages` instead of opening the path, which then only names them. The account
    /// lists `format` among the formats that were read.
    #[must_use]
    pub fn with_messages(self, format: &str, messages: Vec<Message>) -> Source {
        Source { in_memory: Some((format.to_owned(), messages)), ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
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
