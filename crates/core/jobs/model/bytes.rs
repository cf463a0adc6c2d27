//! A model as the content of a file, and back.

use std::sync::Arc;

use spamlab_classifier::{Model as Fitted, ModelError, ReadingOptions};
use spamlab_common::{Setting, Task, advice};
use spamlab_evaluator::Error::{NoPositive, UnknownPositive};

use super::Model;
use crate::{Access, Content, Error, Options, Result};

impl Model {
    /// The content of its file, which holds the words of the training mail and is as private.
    pub fn content(&self) -> Content<'static> {
        Content::of(self.access, self.fitted.to_bytes(&self.reading))
    }

    /// The model in such a file. [`Options::positive`] and [`Options::threshold`] replace its own.
    pub fn from_bytes(bytes: &[u8], options: &Options) -> Result<Model> {
        Model::decoded(Fitted::from_bytes(bytes))?.with_cut(options)
    }

    pub(crate) fn decoded(read: Result<(Fitted, ReadingOptions), ModelError>) -> Result<Model> {
        let (fitted, reading) = read?;
        Ok(Model { fitted: fitted.into(), reading, access: Access::Private, warnings: Vec::new() })
    }

    /// Gives a model that was just decoded the options' positive label and threshold, if any.
    pub(crate) fn with_cut(self, options: &Options) -> Result<Model> {
        options.plan(Task::Classify)?;
        if options.positive.is_none() && options.threshold.is_none() {
            return Ok(self);
        }
        let fitted = Arc::into_inner(self.fitted).expect("nothing else holds a new model");
        let known = fitted.labels().to_vec();
        let own = fitted.positive().map(|class| &known[class]);
        let label =
            options.positive.as_ref().or(own).cloned().ok_or_else(|| NoPositive(known.clone()))?;
        let threshold = match options.threshold {
            Some(given) => given,
            None if own == Some(&label) || fitted.threshold() == 0.0 => fitted.threshold(),
            // With two labels, one's lead is the other's with the sign turned.
            None if known.len() == 2 => -fitted.threshold(),
            None => {
                let cause = "this model's threshold was set for another label. Add ";
                return Err(Error::usage(advice![
                    cause,
                    Setting::Threshold,
                    ", such as ",
                    Setting::Threshold.to(0)
                ]));
            }
        };
        let fitted = fitted.with_cut(&label, threshold).ok_or(UnknownPositive { label, known })?;
        Ok(Model { fitted: fitted.into(), ..self })
    }
}
