//! Results go to standard output; notes, warnings and progress to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

use super::progress;
use crate::Notes;
use crate::report::terminal;
use anyhow::{Context, Result};

/// Colour is dropped unless this is a terminal and `NO_COLOR` is unset.
pub(crate) fn print(text: impl Display) -> Result<()> {
    progress::clear();
    let mut out = anstream::stdout().lock();
    ignore_closed_pipe(out.write_all(text.to_string().as_bytes()).and_then(|()| out.flush()))
}

pub(crate) fn print_lines(lines: impl IntoIterator<Item = String>) -> Result<()> {
    progress::clear();
    let mut out = BufWriter::new(io::stdout().lock());
    ignore_closed_pipe(
        lines.into_iter().try_for_each(|line| writeln!(out, "{line}")).and_then(|()| out.flush()),
    )
}

/// A reader that stops early, as `head` does, is no error.
fn ignore_closed_pipe(written: io::Result<()>) -> Result<()> {
    // Windows has a second name for it, which Rust does not know as a broken pipe.
    const PIPE_NOT_CONNECTED: i32 = 233;
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        Err(error) if cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED) => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

pub(crate) fn note(text: impl Display) {
    progress::clear();
    // There is nowhere left to report a failure here.
    let _ = anstream::stderr().write_all(text.to_string().as_bytes());
}

pub(crate) fn warn(warning: impl Display) {
    note(terminal::warning(warning));
}

/// Says in one line what was read and guessed, and passes on any warnings.
pub(crate) fn tell(notes: &Notes) {
    notes.readings.iter().for_each(|reading| note(terminal::reading(reading)));
    notes.warnings.iter().for_each(warn);
}
