//! The parquet and calamine crates trust some of a file's sizes, and panic if they are wrong.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use crate::Error;

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// Keeps the panic hook from reporting a panic that reading turns into an [`Error`] about a
/// damaged file. The hook belongs to the whole program, so the program calls this, once.
pub fn silence_caught_panics() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !CATCHING.get() {
            report(panic);
        }
    }));
}

pub(crate) fn catch<T>(name: &str, read: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    let before = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(read));
    CATCHING.set(before);
    result.unwrap_or_else(|_| Err(Error::damaged(name, "its structure is inconsistent")))
}
