//! The only module of the library that touches the disk or the clock.
//!
//! Nothing is half-written, no input is overwritten, and what holds mail is private. An output is
//! checked before the work starts (`checks`), written in a hidden folder (`stage`), and then renamed
//! into place (`output_file`, `output_folder`).

mod checks;
pub(crate) mod files;
pub(crate) mod lock;
pub(crate) mod output_file;
pub(crate) mod output_folder;
mod stage;

/// What `work` returns, and how many seconds it took.
pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, Option<f64>) {
    let began = std::time::Instant::now();
    (work(), Some(began.elapsed().as_secs_f64()))
}
