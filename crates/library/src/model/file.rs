//! Saves and opens a model.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use memmap2::MmapMut;
use spamlab_advice::{Setting, Step, Task, advice};
use spamlab_classifier::{ModelError, ReadingOptions};

use super::Model;
use crate::{Access, Error, ErrorKind, Options, OutputFile, Result};

type Decode = fn(&[u8]) -> Result<(spamlab_classifier::Model, ReadingOptions), ModelError>;

impl Model {
    /// Opens a saved model. [`Options::positive`] and [`Options::threshold`] replace its own.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Model> {
        Model::open_with(spamlab_classifier::Model::from_bytes, path.as_ref(), options)
    }

    /// [`Model::open`] and then [`Model::filter`], but reading no more of the model than that needs.
    #[doc(hidden)]
    pub fn filter_once(path: &Path, mail: &[u8], options: &Options) -> Result<Vec<u8>> {
        Model::open_with(spamlab_classifier::Model::from_bytes_to_classify, path, options)?
            .filter(mail, options)
    }

    fn open_with(decode: Decode, path: &Path, options: &Options) -> Result<Model> {
        let bytes = read_model_file(path).map_err(|cause| unreadable(path, &cause))?;
        let (fitted, reading) =
            decode(&bytes).map_err(|error| Error::from(error).at(path.display()))?;
        Ok(Model::stored(with_cut(fitted, options)?, reading))
    }

    /// The model that [`Model::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Model> {
        let (fitted, reading) = spamlab_classifier::Model::from_bytes(bytes)?;
        Ok(Model::stored(fitted, reading))
    }

    fn stored(fitted: spamlab_classifier::Model, reading: ReadingOptions) -> Model {
        Model { fitted: fitted.into(), reading, access: Access::Private, warnings: Vec::new() }
    }

    /// The content of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.fitted.to_bytes(&self.reading)
    }

    /// Writes it whole or not at all. The file holds the words of the training mail, and is as private.
    pub fn save(&self, to: &OutputFile) -> Result<()> {
        to.write(self.access, |out| out.write_all(&self.to_bytes()))
    }
}

fn read_model_file(path: &Path) -> io::Result<MmapMut> {
    // A pipe or a device might never end.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut file = File::open(path)?;
    let size = usize::try_from(file.metadata()?.len()).map_err(io::Error::other)?;
    let mut bytes = MmapMut::map_anon(size)?;
    // Getting the memory in small pages would take much of the time to filter one mail.
    #[cfg(target_os = "linux")]
    let _ = bytes.advise(memmap2::Advice::HugePage);
    file.read_exact(&mut bytes)?;
    Ok(bytes)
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

fn with_cut(
    model: spamlab_classifier::Model,
    options: &Options,
) -> Result<spamlab_classifier::Model> {
    use spamlab_evaluator::Error::{NoPositive, UnknownPositive};
    let (positive, threshold) = (options.positive.as_ref(), options.checked_threshold()?);
    if positive.is_none() && threshold.is_none() {
        return Ok(model);
    }
    let known = model.labels().to_vec();
    let own = model.positive().map(|class| &known[class]);
    let label = positive.or(own).cloned().ok_or_else(|| NoPositive(known.clone()))?;
    let threshold = match threshold {
        Some(given) => given,
        None if own == Some(&label) || model.threshold() == 0.0 => model.threshold(),
        // The same cut, seen from the other side.
        None if known.len() == 2 => -model.threshold(),
        None => {
            return Err(Error::usage(advice![
                "this model's threshold was set for another label. Add ",
                Setting::Threshold,
                ", such as ",
                Setting::Threshold.to(0),
            ]));
        }
    };
    Ok(model.with_cut(&label, threshold).ok_or(UnknownPositive { label, known })?)
}
