//! The library's errors as Python's usual exceptions.

use pyo3::PyErr;
use pyo3::exceptions::{PyFileNotFoundError, PyOSError, PyValueError};
use spamlab::report::terminal::{harmless, ways_on};
use spamlab::{Error, ErrorKind};

pub(crate) fn exception(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let lines = [vec![error.to_string()], error.leak().map(ways_on).unwrap_or_default()].concat();
    let message = lines.iter().map(|line| harmless(line)).collect::<Vec<_>>().join("\n");
    match error.kind() {
        ErrorKind::NotFound => PyFileNotFoundError::new_err(message),
        ErrorKind::Output => PyOSError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}
