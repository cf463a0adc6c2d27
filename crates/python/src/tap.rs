//! Lets Python code see a call begin and end. A wrapper in Python would add a frame of its own to
//! tracebacks, and shift the line that a warning names.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

/// Calls `begin(args, kwargs)` before `function`. If that returns a callable, it is then called
/// with the result, and gives what the caller gets; or with nothing, if `function` raised.
#[pyclass(subclass, frozen)]
pub(crate) struct Tap {
    function: Py<PyAny>,
    begin: Py<PyAny>,
}

#[pymethods]
impl Tap {
    #[new]
    fn new(function: Py<PyAny>, begin: Py<PyAny>) -> Tap {
        Tap { function, begin }
    }

    #[pyo3(signature = (*args, **kwargs))]
    fn __call__(
        &self,
        args: &Bound<PyTuple>,
        kwargs: Option<&Bound<PyDict>>,
    ) -> PyResult<Py<PyAny>> {
        let py = args.py();
        let end = self.begin.call1(py, (args, kwargs))?;
        match self.function.call(py, args, kwargs) {
            result if end.is_none(py) => result,
            Ok(value) => end.call1(py, (value,)),
            Err(error) => end.call0(py).and(Err(error)),
        }
    }
}
