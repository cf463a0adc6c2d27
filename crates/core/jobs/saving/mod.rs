//! Keeps the other jobs' results on the disk, and opens them again.

pub(crate) mod challenge;
pub(crate) mod gold;
mod model;
pub(crate) mod split;

use crate::{Audit, Mail, OutputFile, Result, TableFormat};

/// Writes [`crate::pairs`].
pub fn write_pairs(mail: &Mail, to: &OutputFile, format: TableFormat) -> Result<()> {
    to.write(crate::pairs(mail, format))
}

/// Writes [`crate::rows`].
pub fn write_rows(mail: &Mail, audit: &Audit, to: &OutputFile, format: TableFormat) -> Result<()> {
    to.write(crate::rows(mail, audit, format)?)
}
