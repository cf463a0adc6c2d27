use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use spamlab_corpus::Label;

/// A file or folder to read, perhaps with one label for everything in it.
#[derive(Clone, Debug)]
pub struct Source {
    path: PathBuf,
    pub(crate) label: Option<Label>,
}

impl Source {
    /// Reads `PATH` or `LABEL=PATH`. An existing path that contains `=` is a path.
    pub fn parse(argument: &OsStr) -> Source {
        let whole = Path::new(argument);
        match split_label(whole).filter(|_| !whole.exists()) {
            Some((label, path)) => Source { path: from_home(path), label: Some(label) },
            None => Source { path: whole.into(), label: None },
        }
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
