use encoding_rs::{Encoding, UTF_8};
use spamlab_advice::{Setting, advice};
use spamlab_corpus::Label;

use crate::Error;

/// What the user said about the files. The default guesses everything.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A column's name, or its number counted from 1.
    pub text_column: Option<String>,
    /// A column's name, or its number counted from 1.
    pub label_column: Option<String>,
    /// For text that has no byte-order mark and declares no charset. UTF-8 otherwise.
    pub encoding: Option<String>,
    /// Fills `Message::headers`. The text is the same either way.
    pub headers: bool,
    /// Keeps messages that have no label, takes a label only where one is plainly given, and
    /// reads a lone text file as one message.
    pub labels_optional: bool,
}

/// Which parts of a mail are its text. A stored model keeps to the rules of its own release.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TextRules {
    First,
    Current,
}

/// What every reader needs to know while it reads one source.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub options: &'a Options,
    pub encoding: &'static Encoding,
    /// The `LABEL` of `LABEL=PATH`.
    pub label: Option<&'a Label>,
    pub text_rules: TextRules,
    pub progress: &'a (dyn Fn(u64) + Sync),
}

impl<'a> Context<'a> {
    pub(crate) fn new(options: &'a Options) -> Result<Context<'a>, Error> {
        let encoding = match &options.encoding {
            None => UTF_8,
            Some(name) => encoding_named(name).ok_or_else(|| {
                let cause = "unknown encoding. Try utf-8, windows-1252, utf-16le, gbk or shift_jis";
                Error::new("", advice![Setting::Encoding.to(name), ": ", cause])
            })?,
        };
        Ok(Context {
            options,
            encoding,
            label: None,
            text_rules: TextRules::Current,
            progress: &|_| {},
        })
    }
}

/// Also takes the spellings that Python users know, such as `latin-1` and `utf_8`.
fn encoding_named(name: &str) -> Option<&'static Encoding> {
    [name.to_owned(), name.replace('_', "-"), name.replace(['-', '_'], "")]
        .iter()
        .find_map(|name| Encoding::for_label_no_replacement(name.as_bytes()))
}
