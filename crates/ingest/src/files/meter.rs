//! Stops decompression bombs.

use std::io::{self, Read};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{Error, limits};

/// Compares what a packed file has expanded to, through all its layers, with what was read of it.
#[derive(Default)]
pub(crate) struct Meter {
    packed: AtomicU64,
    expanded: AtomicU64,
    repeated: AtomicU64,
}

impl Meter {
    pub(crate) fn for_size(packed: u64) -> Meter {
        Meter { packed: packed.into(), ..Meter::default() }
    }

    pub(crate) fn count_packed(&self, bytes: u64) {
        self.packed.fetch_add(bytes, Relaxed);
    }

    /// Counts the text of cells. A sound table may store one long value once for any number of them.
    pub(crate) fn repeat(&self, bytes: u64) -> io::Result<()> {
        if self.is_within(&self.repeated, bytes, limits::REPEATED_BYTES) {
            return Ok(());
        }
        let cause = limits::too_large("the text that its cells repeat", limits::REPEATED_BYTES);
        Err(io::Error::other(cause + ". Remove repeated rows, or save it as CSV"))
    }

    fn is_within(&self, count: &AtomicU64, bytes: u64, allowance: usize) -> bool {
        let total = count.fetch_add(bytes, Relaxed).saturating_add(bytes);
        let earned = self.packed.load(Relaxed).saturating_mul(limits::EXPANSION_RATIO);
        total.saturating_sub(earned) <= allowance as u64
    }

    pub(crate) fn expand(&self, bytes: u64) -> io::Result<()> {
        if self.is_within(&self.expanded, bytes, limits::EXPANSION_BYTES) {
            return Ok(());
        }
        Err(io::Error::other(format!(
            "it expands to more than the limit of {} times its size, as a decompression bomb \
             does. If you trust it, unpack it first",
            limits::EXPANSION_RATIO
        )))
    }
}

/// Tells `tell` the result of each read.
struct Watched<R, F> {
    input: R,
    tell: F,
}

impl<R: Read, F: FnMut(io::Result<usize>) -> io::Result<usize>> Read for Watched<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.tell)(self.input.read(buffer))
    }
}

/// Meters what a decompressor reads.
pub(crate) fn packed(input: impl Read, meter: &Meter) -> impl Read {
    let tell = |read: io::Result<usize>| read.inspect(|&count| meter.count_packed(count as u64));
    Watched { input, tell }
}

/// Meters a decompressor, and puts its errors in words.
pub(crate) fn expanding(input: impl Read, meter: &Meter) -> impl Read {
    let tell = |read| match read {
        Ok(count) => meter.expand(count as u64).map(|()| count),
        Err(cause) => Err(in_words(cause)),
    };
    Watched { input, tell }
}

/// An error of kind `Other` comes from a layer further out, and is in words already.
fn in_words(cause: io::Error) -> io::Error {
    match cause.kind() {
        io::ErrorKind::Other | io::ErrorKind::Interrupted => cause,
        _ => io::Error::other(Error::damaged("", cause)),
    }
}
