//! Stops decompression bombs.

use std::io::{self, ErrorKind, Read};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{Error, limits};

/// Compares a file's decompressed size, summed over all nested layers, with the compressed bytes
/// read so far.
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

    /// Counts the text of cells. A valid table may store one long value and use it in any number of
    /// cells.
    pub(crate) fn repeat(&self, bytes: u64) -> io::Result<()> {
        if self.is_within(&self.repeated, bytes, limits::REPEATED_BYTES) {
            return Ok(());
        }
        let cause = limits::too_large("the text that its cells repeat", limits::REPEATED_BYTES);
        Err(io::Error::other(cause + ". Remove repeated rows, or save it as CSV"))
    }

    fn is_within(&self, count: &AtomicU64, bytes: u64, allowance: usize) -> bool {
        let total = count.fetch_add(bytes, Relaxed).saturating_add(bytes);
        let allowed_by_ratio = self.packed.load(Relaxed).saturating_mul(limits::EXPANSION_RATIO);
        total.saturating_sub(allowed_by_ratio) <= allowance as u64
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

/// Passes the result of each read through `callback`.
struct OnRead<R, F> {
    input: R,
    callback: F,
}

impl<R: Read, F: FnMut(io::Result<usize>) -> io::Result<usize>> Read for OnRead<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.callback)(self.input.read(buffer))
    }
}

/// Counts the bytes that a decompressor reads.
pub(crate) fn packed(input: impl Read, meter: &Meter) -> impl Read {
    let callback =
        |read: io::Result<usize>| read.inspect(|&count| meter.count_packed(count as u64));
    OnRead { input, callback }
}

/// Counts a decompressor's output, and rewords its errors for the user.
pub(crate) fn expanding(input: impl Read, meter: &Meter) -> impl Read {
    let callback = |read: io::Result<usize>| match read {
        Ok(count) => meter.expand(count as u64).map(|()| count),
        // An error of kind `Other` comes from an outer layer, and has been reworded already.
        Err(cause) if matches!(cause.kind(), ErrorKind::Other | ErrorKind::Interrupted) => {
            Err(cause)
        }
        Err(cause) => Err(io::Error::other(Error::damaged("", cause))),
    };
    OnRead { input, callback }
}
