use std::path::{Path, PathBuf};

use spamlab_ingest::TableFormat;
use spamlab_splitter::SplitSummary;

use crate::disk::output_folder::{Layout, OutputFolder};
use crate::jobs::split::SIDES;
use crate::{Error, ErrorKind, Result, Split};

const LAYOUT: Layout =
    Layout { name: "split", subfolders: &[], is_ours: is_split_file, tolerates_others: true };

/// A folder that a split may be written to. Claim it before the work, so that a refusal comes at
/// once.
pub struct SplitFolder {
    pub(crate) folder: OutputFolder,
    format: TableFormat,
}

impl SplitFolder {
    /// An earlier split there is replaced only with `force`, and never if it is among `inputs`.
    pub fn claim(
        path: impl AsRef<Path>,
        format: TableFormat,
        force: bool,
        inputs: &[PathBuf],
    ) -> Result<SplitFolder> {
        let folder = OutputFolder::claim(path.as_ref(), &LAYOUT, force, inputs)?;
        // `force` may replace a file, but not delete one of another format that we never wrote.
        let is_split = folder.earlier_files().any(|file| file == SplitSummary::FILE);
        if let Some(file) =
            folder.earlier_files().find(|file| !is_split && !file.ends_with(format.extension()))
        {
            let cause = format!(
                "{} already holds {file}, which spamlab did not write, so it is left alone. Give a new folder",
                path.as_ref().display()
            );
            return Err(Error::new(ErrorKind::Output, cause));
        }
        Ok(SplitFolder { folder, format })
    }
}

impl Split {
    /// Writes all of its [files](Split::files) or none, and returns what `split.json` holds.
    pub fn write(&self, to: &SplitFolder) -> Result<SplitSummary> {
        let (files, summary) = self.files(to.format);
        to.folder.write(files).map(|()| summary)
    }
}

fn is_split_file(name: &str) -> bool {
    let extensions = TableFormat::ALL.map(TableFormat::extension);
    let is_side = |(side, extension)| SIDES.contains(&side) && extensions.contains(&extension);
    name == SplitSummary::FILE || name.split_once('.').is_some_and(is_side)
}
