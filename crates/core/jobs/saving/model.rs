use std::io;
use std::path::Path;

use spamlab_advice::{Step, Task, advice};
use spamlab_classifier::Model as Fitted;

use crate::disk::files::read_large;
use crate::jobs::model::bytes::Decode;
use crate::{Error, ErrorKind, Model, Options, OutputFile, Result};

impl Model {
    /// Opens a saved model. [`Options::positive`] and [`Options::threshold`] replace its own.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Model> {
        Model::open_with(Fitted::from_bytes, path.as_ref(), options)
    }

    pub(crate) fn open_with(decode: Decode, path: &Path, options: &Options) -> Result<Model> {
        let bytes = read_large(path).map_err(|cause| unreadable(path, &cause))?;
        Model::decoded(decode, &bytes).map_err(|error| error.at(path.display()))?.with_cut(options)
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
