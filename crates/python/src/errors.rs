//! The library's errors as Python's usual exceptions.

use itertools::Itertools;
use pyo3::PyErr;
use pyo3::exceptions::{PyFileNotFoundError, PyOSError, PyValueError};
use spamlab::report::terminal::{harmless, leak_remedies};
use spamlab::{Advise, Error, ErrorKind, Syntax};

pub(crate) fn exception(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let lines = [
        vec![error.advice().worded(Syntax::Python)],
        error.leak().map(|leak| leak_remedies(leak, Syntax::Python)).unwrap_or_default(),
    ]
    .concat();
    let message = lines.iter().map(harmless).join("\n");
    match error.kind() {
        ErrorKind::NotFound => PyFileNotFoundError::new_err(message),
        ErrorKind::Output => PyOSError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}
