use std::ffi::OsStr;
use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use spamlab_corpus::{Label, Message};

use crate::error::At;
use crate::files::memory;
use crate::files::place::{FilePlace, Opened};
use crate::{Error, Files, Kind, Memory, Result, limits};

/// Something to read: a file, a folder or messages, perhaps with one label for all of it.
/// `Display` names it as a command line would.
#[derive(Clone, Debug)]
pub struct Source {
    pub(crate) place: FilePlace,
    pub(crate) label: Option<Label>,
    pub(crate) content: SourceContent,
    /// The argument that it was parsed from.
    typed: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum SourceContent {
    /// A path that has not been given its [`Files`] yet.
    BarePath,
    FileOrFolder,
    /// One file, whose path is only a name.
    Bytes,
    Messages {
        format: String,
        messages: Arc<Vec<Message>>,
    },
}

impl Source {
    /// A file or folder on the disk. The path is not parsed for a label.
    pub fn new(path: impl Into<PathBuf>) -> Source {
        let place = FilePlace { files: Arc::new(Memory::default()), path: path.into() };
        Source { place, label: None, content: SourceContent::BarePath, typed: None }
    }

    /// The content of a file. `name` starts its ids, and its extension may choose the reader.
    pub fn from_bytes(name: &str, bytes: Vec<u8>) -> Source {
        Source {
            place: memory::file(name, bytes),
            content: SourceContent::Bytes,
            ..Source::new(name)
        }
    }

    /// A folder called `name`, from each file's path inside it and its content.
    pub fn from_files(
        name: &str,
        files: impl IntoIterator<Item = (impl AsRef<Path>, Vec<u8>)>,
    ) -> Source {
        let files = files.into_iter().map(|(path, bytes)| (Path::new(name).join(path), bytes));
        Source::new(name).among(Arc::new(Memory::from_iter(files)))
    }

    /// Messages that need no reading. Errors and advice call them `name`.
    pub fn from_messages(name: &str, messages: Vec<Message>) -> Source {
        Source::new(name).with_messages("messages in memory", messages)
    }

    /// Parses `PATH` or `LABEL=PATH`. An argument that exists in `files` is a path, even if it
    /// contains `=`. Most shells do not expand the `~` of `spam=~/Junk`, so it is replaced with
    /// `home` here.
    pub fn parse(argument: &OsStr, files: Arc<dyn Files>, home: Option<PathBuf>) -> Source {
        let whole = Path::new(argument);
        let is_missing = |path: &Path| files.kind(path).is_none();
        let expanded = |path: &Path| Some(home?.join(path.strip_prefix("~").ok()?));
        let (path, label) = match split_label(whole).filter(|_| is_missing(whole)) {
            Some((label, path)) => {
                (expanded(&path).filter(|_| is_missing(&path)).unwrap_or(path), Some(label))
            }
            None => (whole.into(), None),
        };
        let typed = Some(argument.to_string_lossy().into());
        Source { label, typed, ..Source::new(path).among(files) }
    }

    /// Makes a bare path refer to `files`. Any other source is unchanged.
    #[must_use]
    pub fn among(mut self, files: Arc<dyn Files>) -> Source {
        if let SourceContent::BarePath = self.content {
            (self.place.files, self.content) = (files, SourceContent::FileOrFolder);
        }
        self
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
        let content =
            SourceContent::Messages { format: format.into(), messages: Arc::new(messages) };
        Source { content, ..self }
    }

    /// Where it is, or its name if it is in memory.
    pub fn path(&self) -> &Path {
        &self.place.path
    }

    /// Whether it is a path to open, and not bytes or messages.
    pub fn is_path(&self) -> bool {
        matches!(self.content, SourceContent::BarePath | SourceContent::FileOrFolder)
    }

    /// What is at its path, if anything is.
    pub fn kind(&self) -> Option<Kind> {
        self.place.kind()
    }

    /// The canonical path, which is the same for every path to one file or folder.
    pub fn real_path(&self) -> Option<PathBuf> {
        self.is_path().then(|| self.place.real_path())?
    }

    /// A file or folder inside it.
    #[must_use]
    pub fn join(&self, path: impl AsRef<Path>) -> Source {
        Source::new(self.path().join(path)).among(self.place.files.clone())
    }

    /// What it holds, in the order of their names, if it is a folder.
    pub fn entries(&self) -> Vec<Source> {
        let mut listed = self.place.files.list(self.path()).unwrap_or_default();
        listed.sort();
        listed.iter().filter_map(|(path, ..)| Some(self.join(path.file_name()?))).collect()
    }

    /// The whole of one file, which may have at most `limit` bytes.
    pub fn bytes(&self, limit: usize) -> Result<Vec<u8>> {
        let name = self.path().display();
        let mut bytes = Vec::new();
        self.open()?.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes).at(&name)?;
        if bytes.len() > limit {
            return Err(Error::new(name, limits::too_large("it", limit)));
        }
        Ok(bytes)
    }

    /// Opens it as a file. A folder is an error.
    pub(crate) fn open(&self) -> Result<Box<dyn Opened>> {
        let opened = if self.place.is_folder() {
            Err(std::io::ErrorKind::IsADirectory.into())
        } else {
            self.place.open()
        };
        opened.map_err(|cause| Error::unopened(&self.place, cause))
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
            (None, Some(label)) => write!(f, "{label}={}", self.path().display()),
            (None, None) => self.path().display().fmt(f),
        }
    }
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
