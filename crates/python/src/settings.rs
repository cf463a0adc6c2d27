//! Keyword arguments as the library's options.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use spamlab::Options;
use spamlab::advice::{Choice, Setting, Takes};

use crate::errors::exception;

/// `None` leaves a setting at its default.
pub(crate) fn options(given: &Bound<PyDict>) -> PyResult<Options> {
    let (py, mut choices) = (given.py(), Vec::new());
    for (name, value) in given.iter().filter(|(_, value)| !value.is_none()) {
        let name: String = name.extract()?;
        match choice(&name, &value) {
            Ok(choice) => choices.extend(choice),
            Err(error) => {
                let message = format!("{name}={}: {}", value.repr()?, error.value(py));
                return Err(PyErr::from_type(error.get_type(py), message));
            }
        }
    }
    Options::of(choices).map_err(exception)
}

/// `None` for a switch that is off, and for an empty list.
fn choice(name: &str, value: &Bound<PyAny>) -> PyResult<Option<Choice>> {
    let setting = Setting::named(name)
        .ok_or_else(|| PyTypeError::new_err("there is no such keyword argument"))?;
    let text = match setting.takes() {
        Takes::Nothing => return Ok(value.extract::<bool>()?.then(|| setting.on())),
        Takes::Number(_) => match value.extract::<i128>() {
            Ok(whole) => whole.to_string(),
            Err(_) => value.extract::<f64>()?.to_string(),
        },
        Takes::List(_) | Takes::Texts(_) => match value.extract::<Vec<String>>() {
            Ok(texts) => return Ok((!texts.is_empty()).then(|| setting.to_each(&texts))),
            Err(_) => value.extract()?,
        },
        // A frame's columns may have numbers for names.
        _ if matches!(setting, Setting::TextColumn | Setting::LabelColumn) => {
            value.str()?.to_string()
        }
        _ => value.extract()?,
    };
    Ok(Some(setting.to(text)))
}
