use std::fmt::{self, Display};
use std::io;

use spamlab_common::{Advice, Advise, advice};

use crate::files::place::Place;

/// Why reading stopped: the place, the cause and what to try.
#[derive(Debug)]
pub struct Error {
    pub(crate) place: String,
    pub(crate) cause: Advice,
    pub(crate) kind: Failure,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Failure {
    NotFound,
    /// The file is valid but holds no messages, so the rest of its folder can still be read.
    NoMessages,
    Other,
}

impl Error {
    /// Whether a path that was named does not exist.
    pub fn is_not_found(&self) -> bool {
        self.kind == Failure::NotFound
    }

    pub(crate) fn new(place: impl Display, cause: impl Into<Advice>) -> Error {
        Error { place: place.to_string(), cause: cause.into(), kind: Failure::Other }
    }

    pub(crate) fn no_messages(place: impl Display, cause: impl Into<Advice>) -> Error {
        Error { kind: Failure::NoMessages, ..Error::new(place, cause) }
    }

    pub(crate) fn not_found(place: impl Display, hint: Advice) -> Error {
        let cause = advice!["there is no such file or folder. ", hint];
        Error { kind: Failure::NotFound, ..Error::new(place, cause) }
    }

    pub(crate) fn damaged(place: impl Display, cause: impl Display) -> Error {
        Error::new(place, format!("the file is cut short or damaged ({cause}). Fetch it again"))
    }

    /// A path that the user typed could not be opened.
    pub(crate) fn unopened(place: &Place, cause: io::Error) -> Error {
        let typed = place.path.to_string_lossy();
        let advice = match &*typed {
            _ if place.is_folder() => "it is a folder. Name a file in it".to_owned(),
            _ if place.kind().is_some() => cause.to_string(),
            _ if cause.kind() == io::ErrorKind::PermissionDenied => cause.to_string(),
            "-" => "standard input is not read here. Save it to a file, and name that".to_owned(),
            _ if typed.contains("://") => "URLs are not read. Download the file first".to_owned(),
            _ => return Error::not_found(&typed, hint_for_missing(&typed)),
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

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.advice().fmt(f)
    }
}

impl std::error::Error for Error {}

/// Adds a place to another library's error.
pub(crate) trait At<T> {
    fn at(self, place: impl Display) -> Result<T, Error>;
    /// Also says that the file is damaged.
    fn damaged_at(self, place: impl Display) -> Result<T, Error>;
}

impl<T, E: Display> At<T> for Result<T, E> {
    fn at(self, place: impl Display) -> Result<T, Error> {
        self.map_err(|cause| Error::new(place, cause.to_string()))
    }

    fn damaged_at(self, place: impl Display) -> Result<T, Error> {
        self.map_err(|cause| Error::damaged(place, cause))
    }
}

/// A value from a file, in quotes, short and with its control characters escaped.
pub(crate) fn quoted(value: &str) -> String {
    match value.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}", format!("{}…", &value[..end])),
        None => format!("{value:?}"),
    }
}

/// The first dozen values, each in quotes.
pub(crate) fn listed<'a>(values: impl IntoIterator<Item = &'a str>) -> String {
    let mut values = values.into_iter();
    let mut shown: Vec<String> = values.by_ref().take(12).map(quoted).collect();
    shown.extend(values.next().map(|_| "…".to_owned()));
    shown.join(", ")
}
