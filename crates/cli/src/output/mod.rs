//! Results go to standard output; notes, warnings and progress to standard error.

pub(crate) mod file;
pub(crate) mod folder;
pub(crate) mod html;
pub(crate) mod pairs;
pub(crate) mod predictions;
pub(crate) mod progress;
pub(crate) mod scores;

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

use anyhow::{Context, Result};
use serde::Serialize;
use spamlab_report::terminal;

/// Colour is dropped unless this is a terminal and `NO_COLOR` is unset.
pub(crate) fn print(text: &str) -> Result<()> {
    progress::clear();
    let mut out = anstream::stdout().lock();
    settle(out.write_all(text.as_bytes()).and_then(|()| out.flush()))
}

pub(crate) fn print_json(value: &impl Serialize) -> Result<()> {
    print_lines([tame_json(serde_json::to_string_pretty(value)?)])
}

pub(crate) fn print_lines(lines: impl IntoIterator<Item = String>) -> Result<()> {
    progress::clear();
    let mut out = BufWriter::new(io::stdout().lock());
    settle(
        lines.into_iter().try_for_each(|line| writeln!(out, "{line}")).and_then(|()| out.flush()),
    )
}

/// JSON escapes only the first 32 control characters, and a terminal obeys some later ones too.
pub(crate) fn tame_json(json: String) -> String {
    let is_wild = |c: char| matches!(c, '\u{7F}'..='\u{9F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    if !json.contains(is_wild) {
        return json;
    }
    json.chars()
        .map(|c| if is_wild(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() })
        .collect()
}

/// A reader that stops early, as `head` does, is no error.
fn settle(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

pub(crate) fn note(text: &str) {
    progress::clear();
    // There is nowhere left to report a failure here.
    let _ = anstream::stderr().write_all(text.as_bytes());
}

pub(crate) fn warn(warning: impl Display) {
    note(&terminal::warning(&warning.to_string()));
}
