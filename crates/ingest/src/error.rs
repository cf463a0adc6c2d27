use std::fmt::Display;
use std::io;

use itertools::Itertools;
use spamlab_common::{Advice, Advise, advice};

use crate::files::place::FilePlace;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why reading stopped: the place, the cause and what to try.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.advice())]
pub struct Error {
    pub(crate) place: String,
    pub(crate) cause: Advice,
    pub(crate) kind: ReadFailure,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ReadFailure {
    NotFound,
    /// The file is valid but holds no messages, so the rest of its folder can still be read.
    NoMessages,
    Other,
}

impl Error {
    /// Whether a path that was named does not exist.
    pub fn is_not_found(&self) -> bool {
        self.kind == ReadFailure::NotFound
    }

    pub(crate) fn new(place: impl Display, cause: impl Into<Advice>) -> Error {
        Error { place: place.to_string(), cause: cause.into(), kind: ReadFailure::Other }
    }

    pub(crate) fn not_found(place: impl Display, hint: Advice) -> Error {
        let cause = advice!["there is no such file or folder. ", hint];
        Error { kind: ReadFailure::NotFound, ..Error::new(place, cause) }
    }

    pub(crate) fn damaged(place: impl Display, cause: impl Display) -> Error {
        Error::new(place, format!("the file is cut short or damaged ({cause}). Fetch it again"))
    }

    /// A path that the user typed could not be opened.
    pub(crate) fn unopened(place: &FilePlace, cause: io::Error) -> Error {
        let typed = place.path.to_string_lossy();
        let advice = if place.is_folder() {
            "it is a folder. Name a file in it"
        } else if place.kind().is_some() || cause.kind() == io::ErrorKind::PermissionDenied {
            &cause.to_string()
        } else if typed == "-" {
            "standard input is not read here. Save it to a file, and name that"
        } else if typed.contains("://") {
            "URLs are not read. Download the file first"
        } else {
            return Error::not_found(&typed, hint_for_missing(&typed));
        };
        Error::new(typed, advice)
    }
}

fn hint_for_missing(path: &str) -> Advice {
    if path.starts_with('=') || path.ends_with('=') {
        advice!["Write ", any_label(), " with no spaces"]
    } else if path.contains('*') {
        "Name the folder, without *".into()
    } else {
        "Check its spelling, and put quotes around a name with spaces".into()
    }
}

/// `LABEL=PATH`, the syntax that labels a whole source.
pub(crate) fn any_label() -> Advice {
    Advice::labelled("LABEL", "PATH")
}

impl Advise for Error {
    fn advice(&self) -> Advice {
        let separator = if self.place.is_empty() { "" } else { ": " };
        advice![&*self.place, separator, self.cause.clone()]
    }
}

/// Adds a place to another library's error.
pub(crate) trait At<T> {
    fn at(self, place: impl Display) -> Result<T>;
    /// Also says that the file is damaged.
    fn damaged_at(self, place: impl Display) -> Result<T>;
}

impl<T, E: Display> At<T> for Result<T, E> {
    fn at(self, place: impl Display) -> Result<T> {
        self.map_err(|cause| Error::new(place, cause.to_string()))
    }

    fn damaged_at(self, place: impl Display) -> Result<T> {
        self.map_err(|cause| Error::damaged(place, cause))
    }
}

/// A value from a file, in quotes, short and with its control characters escaped.
pub(crate) fn quoted(value: &str) -> String {
    let end = if value.chars().nth(40).is_some() { "…" } else { "" };
    format!("{:?}", format!("{value:.40}{end}"))
}

/// The first dozen values, each in quotes.
pub(crate) fn listed(values: impl IntoIterator<Item: Display>) -> String {
    let mut values = values.into_iter();
    let shown = values.by_ref().take(12).map(|value| quoted(&value.to_string())).join(", ");
    if values.next().is_some() { shown + ", …" } else { shown }
}
