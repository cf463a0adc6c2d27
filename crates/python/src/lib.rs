//! `spamlab._native`: hands Python's values to the library, and its results back.
#![cfg(feature = "extension")]

mod caller;
mod errors;
mod estimator;
mod mail;
mod model;
mod outcome;
mod settings;
mod splitting;
mod tap;
mod tested;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pyo3::prelude::*;
    use spamlab::report::terminal::{Block, View};
    use spamlab::{Access, Content, OutputFile};

    use crate::errors::exception;
    #[pymodule_export]
    use crate::{
        mail::{Table, has_positive, label_names, read},
        model::Model,
        outcome::{Outcome, run},
        splitting::{groups, splits},
        tap::Tap,
        tested::Tested,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn command(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| spamlab::command::run(arguments))
    }

    /// Lays out the `blocks` of a view, which are given as JSON, as text and as HTML.
    #[pyfunction]
    fn laid_out(blocks: &str) -> (String, String) {
        let blocks: Vec<Block> =
            serde_json::from_str(blocks).expect("the package's blocks are valid");
        let mut view = View::default();
        blocks.into_iter().for_each(|block| view.push(block));
        (view.text(), view.html())
    }

    #[pyfunction]
    fn percent(share: f64) -> String {
        spamlab::corpus::figures::percent(share)
    }

    /// Whole or not at all, and for its owner alone, since a risk may quote the mail.
    #[pyfunction]
    fn write_private(path: PathBuf, text: String) -> PyResult<()> {
        let file = OutputFile::claim(path, true, &[]).map_err(exception)?;
        file.write(Content::of(Access::Private, text + "\n")).map_err(exception)
    }
}
