//! Runs long work on other threads. The calling thread lets go of the interpreter, and wakes only
//! to show progress, to notice Ctrl-C, and to run any Python that the work asks for.

use std::panic::resume_unwind;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use spamlab::report::terminal::{self, harmless};
use spamlab::{Advice, Host, Notes, Options, Position, Progress, Syntax};

use crate::errors::exception;
use crate::settings;

const PATIENCE: Duration = Duration::from_millis(50);
const FEEDBACK: &str = "spamlab._feedback";

enum Event {
    Call(Box<dyn FnOnce(Python) -> PyResult<()> + Send>),
    Ended,
}

/// How the work reaches the calling thread.
pub(crate) struct Caller {
    events: Sender<Event>,
    is_abandoned: AtomicBool,
    progress: Mutex<Position>,
}

/// Sends `Ended` even if the work panics.
struct Ending(Sender<Event>);

impl Drop for Ending {
    fn drop(&mut self) {
        let _ = self.0.send(Event::Ended);
    }
}

/// Does `work` with the options that `given` names.
pub(crate) fn run<T: Send + 'static>(
    given: &Bound<PyDict>,
    work: impl FnOnce(&Arc<Caller>, Options) -> spamlab::Result<T> + Send + 'static,
) -> PyResult<T> {
    let mut options = settings::options(given)?;
    let (events, inbox) = channel();
    let ending = Ending(events.clone());
    let caller =
        Arc::new(Caller { events, is_abandoned: false.into(), progress: Mutex::default() });
    options.syntax = Syntax::Python;
    options.progress = Some(caller.clone());
    // A pool of its own, since a shared one has no threads left in a process that was forked.
    let pool = rayon::ThreadPoolBuilder::new()
        .build()
        .map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
    let own = caller.clone();
    let worker = std::thread::Builder::new().spawn(move || {
        let _ending = ending;
        pool.install(|| work(&own, options))
    })?;

    let bar = given.py().import(FEEDBACK)?.call_method0("Bar")?;
    let served = caller.serve(&bar, inbox);
    caller.is_abandoned.store(served.is_err(), Relaxed);
    served.and(bar.call_method0("clear"))?;
    worker.join().unwrap_or_else(|panic| resume_unwind(panic)).map_err(exception)
}

impl Caller {
    /// Has the calling thread run `call`. If that raises, the caller gets the exception and the
    /// work ends here.
    pub(crate) fn ask<T: Send + 'static>(
        &self,
        call: impl FnOnce(Python) -> PyResult<T> + Send + 'static,
    ) -> T {
        let (reply, answer) = channel();
        let call = move |py: Python| call(py).map(|value| _ = reply.send(value));
        let _ = self.events.send(Event::Call(Box::new(call)));
        answer.recv().unwrap_or_else(|_| stop())
    }

    /// Raises the warnings, and one for anything that was skipped.
    pub(crate) fn warn_of(&self, notes: &Notes) {
        let mut notes = notes.clone();
        notes.reword(Syntax::Python);
        let skips = notes.readings.iter().filter(|reading| !reading.skipped.is_empty());
        skips.for_each(|reading| self.warn(&terminal::reading(reading).text().trim_end().into()));
        notes.warnings.iter().for_each(|warning| self.warn(warning));
    }

    pub(crate) fn warn(&self, warning: &Advice) {
        let warning = harmless(warning.worded(Syntax::Python));
        self.ask(move |py| py.import(FEEDBACK)?.call_method1("warn", (warning,)).map(drop));
    }

    fn serve(&self, bar: &Bound<PyAny>, mut inbox: Receiver<Event>) -> PyResult<()> {
        let py = bar.py();
        loop {
            let waiting = &mut inbox;
            match py.detach(move || waiting.recv_timeout(PATIENCE)) {
                Ok(Event::Call(call)) => call(py)?,
                Ok(Event::Ended) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
                Err(RecvTimeoutError::Timeout) => {}
            }
            py.check_signals()?;
            let now = self.progress.lock().unwrap_or_else(PoisonError::into_inner).clone();
            bar.call_method1("show", (now.name, now.done, now.total))?;
        }
    }
}

impl Progress for Caller {
    fn follow(&self, change: &dyn Fn(&mut Position)) {
        if self.is_abandoned.load(Relaxed) {
            stop();
        }
        change(&mut self.progress.lock().unwrap_or_else(PoisonError::into_inner));
    }
}

impl Host for &Caller {
    fn tell(&mut self, notes: &Notes) {
        self.warn_of(notes);
    }
}

/// Unwinds work that nobody waits for any more, without a panic's message.
fn stop() -> ! {
    resume_unwind(Box::new("abandoned"))
}
