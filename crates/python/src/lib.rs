//! `spamlab._native`: hands Python's values to the library, and its results back.
#![cfg(feature = "extension")]

mod errors;
mod estimator;
mod job;
mod mail;
mod model;
mod results;
mod settings;
mod splitting;
mod tap;
mod watching;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::mail::{Table, has_positive, label_names, read};
    #[pymodule_export]
    use crate::model::Model;
    #[pymodule_export]
    use crate::results::{Audited, Shown, audit, evaluate, leaks};
    #[pymodule_export]
    use crate::splitting::{groups, splits};
    #[pymodule_export]
    use crate::tap::Tap;
    #[pymodule_export]
    use crate::watching::{Tested, watched, write_private};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn command(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| spamlab::command::run(arguments))
    }
}
