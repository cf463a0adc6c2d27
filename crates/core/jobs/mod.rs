//! The work behind the door. They take sources and return values. Only `saving` and the
//! import below name the disk.

pub(crate) mod audit;
pub(crate) mod challenge;
pub(crate) mod model;
pub(crate) mod predictions;
pub(crate) mod reading;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod saving;
pub(crate) mod scoring;
pub(crate) mod split;
pub(crate) mod teaching;

/// The files among which a bare path is looked for, and the clock.
#[cfg(not(target_family = "wasm"))]
mod host {
    pub(super) use crate::disk::{files::files, timed};
}

/// Without a disk, no bare path exists and no time is measured.
#[cfg(target_family = "wasm")]
mod host {
    pub(super) fn files() -> std::sync::Arc<dyn spamlab_ingest::Files> {
        std::sync::Arc::new(spamlab_ingest::Memory::default())
    }

    pub(super) fn timed<T>(work: impl FnOnce() -> T) -> (T, Option<f64>) {
        (work(), None)
    }
}
