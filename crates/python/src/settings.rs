//! Keyword arguments as the library's options.

use std::num::NonZeroUsize;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use spamlab::classifier::Learner;
use spamlab::{Classifier, Copies, Label, Options};

/// `None` leaves a setting at its default.
pub(crate) fn options(given: &Bound<PyDict>) -> PyResult<Options> {
    let (py, mut options) = (given.py(), Options::default());
    for (name, value) in given.iter().filter(|(_, value)| !value.is_none()) {
        let name: String = name.extract()?;
        if let Err(error) = set(&mut options, &name, &value) {
            let cause = error.value(py);
            let message = format!("{name}={}: {cause}", value.repr()?);
            return Err(match error.is_instance_of::<PyOverflowError>(py) {
                true => PyValueError::new_err(message),
                false => PyErr::from_type(error.get_type(py), message),
            });
        }
    }
    Ok(options)
}

fn set(options: &mut Options, name: &str, value: &Bound<PyAny>) -> PyResult<()> {
    let text = || value.extract::<String>();
    let names = || match text() {
        Ok(list) => Ok(list.split(',').map(str::to_owned).collect()),
        Err(_) => value.extract::<Vec<String>>(),
    };
    let invalid = PyValueError::new_err::<String>;
    match name {
        "text_column" => options.text_column = Some(value.str()?.to_string()),
        "label_column" => options.label_column = Some(value.str()?.to_string()),
        "encoding" => options.encoding = Some(text()?),
        "headers" => options.headers = value.extract()?,
        "drop_header" => options.drop_headers = names()?,
        "keep_header" => options.keep_headers = names()?,
        "similarity" => {
            options.similarity =
                value.extract::<f64>()?.try_into().map_err(PyValueError::new_err)?
        }
        "by" => options.by = text()?.parse().map_err(invalid)?,
        "test_size" => options.test_size = Some(value.extract()?),
        "drop_copies" => options.drop_copies = value.extract()?,
        "folds" => options.folds = Some(value.extract()?),
        "online" => options.online = value.extract()?,
        "drop_leaks" | "allow_leaks" if !value.extract::<bool>()? => {}
        "drop_leaks" | "allow_leaks" if options.copies != Copies::Refuse => {
            return Err(invalid("give drop_leaks or allow_leaks, not both".into()));
        }
        "drop_leaks" => options.copies = Copies::Drop,
        "allow_leaks" => options.copies = Copies::Allow,
        "random_state" => options.seed = value.extract()?,
        "classifier" => options.classifier = text()?.parse().map_err(invalid)?,
        // It follows `classifier`.
        "k" => {
            options.classifier = with_k(options.classifier, value.extract()?).map_err(invalid)?
        }
        "positive" => options.positive = Some(Label::new(&text()?)),
        "threshold" => options.threshold = Some(value.extract()?),
        "max_false_positive_rate" => options.max_false_positive_rate = Some(value.extract()?),
        "prevalence" => options.prevalence = Some(value.extract()?),
        "check_labels" => options.check_labels = value.extract()?,
        _ => return Err(PyTypeError::new_err("there is no such keyword argument")),
    }
    Ok(())
}

fn with_k(classifier: Classifier, k: usize) -> Result<Classifier, String> {
    match NonZeroUsize::new(k).ok_or("at least one neighbour must vote")? {
        NonZeroUsize::MIN => Ok(classifier),
        k => classifier.with_k(k).ok_or_else(|| format!("{} has no neighbours", classifier.name())),
    }
}
