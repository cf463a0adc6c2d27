//! The limits on input. `docs/corpora.md` states the same figures.

use crate::Result;

const MIB: usize = 1 << 20;

/// One mail with its attachments, or one row of a table.
pub(crate) const MESSAGE_BYTES: usize = 128 * MIB;
/// A file that cannot be read as a stream: a JSON document, a workbook, a zip inside an archive.
pub(crate) const WHOLE_FILE_BYTES: usize = 512 * MIB;
/// A compressed file may expand to this size, plus `EXPANSION_RATIO` times what was read of it.
pub(crate) const EXPANSION_BYTES: usize = 128 * MIB;
/// Mail and tables compress about five to one; a decompression bomb, a thousand to one.
pub(crate) const EXPANSION_RATIO: u64 = 100;
/// The same allowance for the cells of a workbook or a Parquet file, which stores a repeated value
/// once.
pub(crate) const REPEATED_BYTES: usize = 1024 * MIB;
/// Nested archives and compression: a `.tar.gz` counts as two.
pub(crate) const ARCHIVE_DEPTH: usize = 6;
/// The path of a file inside an archive.
pub(crate) const NAME_BYTES: usize = 4096;
/// Enough for a confusion matrix with the most labels that a corpus may have.
pub(crate) const MATRIX_BYTES: usize = 16 * MIB;
/// Rows of a table, mails of an mbox or files of an archive.
pub(crate) const RECORDS: usize = 4_000_000;
/// Cells of a table that are not empty.
pub(crate) const CELLS: usize = 20_000_000;
/// Lines of a table on which a quote opens and does not close.
pub(crate) const STRAY_QUOTES: usize = 20_000;
/// As many as a spreadsheet has.
pub(crate) const COLUMNS: usize = 16_384;

pub(crate) fn too_large(what: &str, limit: usize) -> String {
    format!("{what} is larger than the limit of {} MiB", limit / MIB)
}

/// Refuses a `count` of `what` that is over the `limit`.
pub(crate) fn check_count(what: &str, count: usize, limit: usize) -> Result<(), String> {
    if count <= limit {
        return Ok(());
    }
    Err(format!(
        "it has more {what} than the limit of {limit} for one file. Divide it into several"
    ))
}
