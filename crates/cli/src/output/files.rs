//! The files that one run is to write. Each is claimed before the work starts.

use std::path::{Path, PathBuf};

use anyhow::Result;
use spamlab::{OutputFile, TableFormat};

use crate::cli::failure::usage;

pub(crate) struct Outputs {
    force: bool,
    pub(super) inputs: Vec<PathBuf>,
    /// Each place so far, with the flag that named it.
    claimed: Vec<(PathBuf, &'static str)>,
}

impl Outputs {
    pub(crate) fn new(force: bool, inputs: Vec<PathBuf>) -> Outputs {
        Outputs { force, inputs, claimed: Vec::new() }
    }

    pub(super) fn file(&mut self, flag: &'static str, path: &Path) -> Result<OutputFile> {
        let file = OutputFile::claim(path, self.force, &self.inputs)?;
        if let Some((_, earlier)) = self.claimed.iter().find(|(place, _)| *place == file.place()) {
            let name = path.display();
            return Err(usage(format!(
                "{earlier} and {flag} would both write {name}. Give each its own file"
            )));
        }
        self.claimed.push((file.place(), flag));
        Ok(file)
    }

    /// JSON Lines or CSV, as its name says.
    pub(crate) fn table(
        &mut self,
        flag: &'static str,
        path: Option<&Path>,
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
        Ok(Some((self.file(flag, path)?, format)))
    }
}
