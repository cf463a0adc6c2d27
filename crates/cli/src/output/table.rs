//! The table that a flag asks for: JSON Lines or CSV, as its name says.

use std::path::{Path, PathBuf};

use anyhow::Result;
use spamlab::{OutputFile, TableFormat};

use crate::cli::failure::usage;

pub(crate) fn claim(
    flag: &str,
    path: Option<&Path>,
    force: bool,
    inputs: &[PathBuf],
) -> Result<Option<(OutputFile, TableFormat)>> {
    let Some(path) = path else { return Ok(None) };
    let format =
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "csv" => TableFormat::Csv,
            "jsonl" | "ndjson" => TableFormat::Jsonl,
            _ => {
                let name = path.display();
                return Err(usage(format!(
                    "{flag} takes a name that ends in .jsonl or .csv, not {name}"
                )));
            }
        };
    Ok(Some((OutputFile::claim(path, force, inputs)?, format)))
}
