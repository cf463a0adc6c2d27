//! The parquet and calamine crates trust some of a file's sizes, and panic if they are wrong.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};

use crate::{Error, Result};

thread_local! {
    /// The file whose reader's panic would be caught.
    static READING: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// For a panic hook where panics cannot be caught, as in WebAssembly: the error that this panic
/// stands for, if a damaged file caused it.
pub fn panic_as_error() -> Option<Error> {
    READING.with_borrow(|name| name.as_deref().map(damaged))
}

/// Keeps the panic hook from reporting a panic that reading turns into an [`Error`] about a
/// damaged file. The hook belongs to the whole program, so the program calls this, once.
pub fn silence_caught_panics() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if panic_as_error().is_none() {
            report(panic);
        }
    }));
}

pub(crate) fn catch<T>(name: &str, read: impl FnOnce() -> Result<T>) -> Result<T> {
    let before = READING.replace(Some(name.into()));
    let result = panic::catch_unwind(AssertUnwindSafe(read));
    READING.set(before);
    result.unwrap_or_else(|_| Err(damaged(name)))
}

fn damaged(name: &str) -> Error {
    Error::damaged(name, "its structure is inconsistent")
}
