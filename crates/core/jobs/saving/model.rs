use std::io;
use std::path::Path;

use spamlab_classifier::Model as Fitted;
use spamlab_common::{Step, Task, advice};

use crate::disk::files::read_large;
use crate::{Error, ErrorKind, Model, Options, OutputFile, Result};

impl Model {
    /// Opens a saved model. [`Options::positive`] and [`Options::threshold`] replace its own.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Model> {
        let path = path.as_ref();
        let bytes = read_large(path, 0, |_| None).map_err(|cause| unreadable(path, &cause))?;
        Model::decoded(Fitted::from_bytes(bytes.as_ref()))
            .map_err(|error| error.at(path.display()))?
            .with_cut(options)
    }

    /// Reads only what a verdict needs.
    #[cfg(feature = "cli")]
    pub(crate) fn open_to_classify(path: &Path, options: &Options) -> Result<Model> {
        let bytes = read_large(path, <Fitted>::HEADER_BYTES, Fitted::bytes_to_classify);
        let fitted =
            Fitted::from_bytes_to_classify(bytes.map_err(|cause| unreadable(path, &cause))?);
        Model::decoded(fitted).map_err(|error| error.at(path.display()))?.with_cut(options)
    }

    /// Writes it whole or not at all.
    pub fn save(&self, to: &OutputFile) -> Result<()> {
        to.write(self.content())
    }
}

fn unreadable(path: &Path, cause: &io::Error) -> Error {
    let is_missing = cause.kind() == io::ErrorKind::NotFound;
    let advice = advice![
        format!("cannot read the model {} (`", path.display()),
        Step::new(Task::Train),
        format!("` makes one): {cause}"),
    ];
    Error::new(if is_missing { ErrorKind::NotFound } else { ErrorKind::Input }, advice)
}
