//! Finds a challenge's files in whatever was chosen: their folder, one above it, a zip, or themselves.

use std::path::Path;

use itertools::Itertools;
use spamlab::{Source, name_as_sent};

use crate::archive::files_in;
use crate::reply::Failure;

/// The files called `names`, extensions aside, that lie beside the first of them. `None` where
/// there is none.
pub(crate) fn side_by_side<const N: usize>(
    chosen: &[Source],
    names: [&str; N],
) -> Result<[Option<Source>; N], Failure> {
    let is_called = |path: &Path, name: &str| {
        name_as_sent(&path.file_name().unwrap_or_default().to_string_lossy())
            .eq_ignore_ascii_case(name)
    };
    let is_wanted = |path: &Path| names.iter().any(|name| is_called(path, name));
    let found = files_in(chosen, &is_wanted)?;
    let only = |name: &str, folder: Option<&Path>| {
        let is_it = |file: &&Source| {
            is_called(file.path(), name)
                && folder.is_none_or(|own| file.path().parent() == Some(own))
        };
        match found.iter().filter(is_it).collect_vec()[..] {
            [one, other, ..] => Err(format!(
                "both {one} and {other} could be the one to use. Choose only one of them"
            )),
            ref at_most_one => Ok(at_most_one.first().copied().cloned()),
        }
    };
    let mut files = [const { None }; N];
    if let Some(first) = only(names[0], None)? {
        for (file, name) in files.iter_mut().zip(names) {
            *file = only(name, first.path().parent())?;
        }
    }
    Ok(files)
}
