//! From what the user typed, in any host, to options.

use std::num::NonZeroUsize;

use spamlab_classifier::Learner;
use spamlab_common::{Choice, Setting, advice};
use spamlab_corpus::Label;

use super::check::{SHARE_ADVICE, not_both};
use crate::{Copies, Error, Options, Result};

impl Options {
    /// The defaults, changed by `choices` and checked. Choices that concern only the host, such as
    /// output files, are passed over.
    pub fn of(choices: impl IntoIterator<Item = Choice>) -> Result<Options> {
        let (mut options, mut choices) = (Options::default(), Vec::from_iter(choices));
        // The number of neighbours has to follow the classifier.
        choices.sort_by_key(|choice| choice.setting);
        if [Setting::DropLeaks, Setting::AllowLeaks].iter().all(|one| choices.contains(&one.on())) {
            return Err(not_both(Setting::DropLeaks, Setting::AllowLeaks));
        }
        for choice in choices {
            let outcome = options.set(&choice);
            outcome.map_err(|cause| Error::usage(advice![choice, ": ", cause]))?;
        }
        options.check()?;
        Ok(options)
    }

    fn set(&mut self, choice: &Choice) -> Result<(), String> {
        let text = choice.value.as_deref().unwrap_or_default();
        let number = || text.parse::<f64>().map_err(|_| "give a number, such as 0.5");
        let list = || text.split(',').map(str::to_owned);
        match choice.setting {
            Setting::TextColumn => self.text_column = Some(text.into()),
            Setting::LabelColumn => self.label_column = Some(text.into()),
            Setting::Encoding => self.encoding = Some(text.into()),
            Setting::Headers => self.headers = true,
            Setting::DropHeader => self.drop_headers.extend(list()),
            Setting::KeepHeader => self.keep_headers.extend(list()),
            Setting::Remove => self.remove.extend(choice.values().map(str::to_owned)),
            Setting::Redact => self.redact = true,
            Setting::AllowPrivate => self.allow_private = true,
            Setting::Similarity => self.similarity = text.parse()?,
            Setting::By => self.by = text.parse()?,
            Setting::TestSize => self.test_size = Some(share(text)?),
            Setting::ValidationSize => self.validation_size = Some(share(text)?),
            Setting::DropCopies => self.drop_copies = true,
            Setting::Folds => {
                self.folds = Some(text.parse().map_err(|_| "give a whole number, such as 5")?)
            }
            Setting::Online => self.online = true,
            Setting::DropLeaks => self.copies = Copies::Drop,
            Setting::AllowLeaks => self.copies = Copies::Allow,
            Setting::Seed => self.seed = text.parse().map_err(|_| "give a whole number from 0")?,
            Setting::Classifier => self.classifier = text.parse()?,
            Setting::Neighbours => self.set_neighbours(text)?,
            Setting::Positive if text.trim().is_empty() => {
                return Err("a label cannot be empty".into());
            }
            Setting::Positive => self.positive = Some(Label::new(text)),
            Setting::Threshold => self.threshold = Some(number()?),
            Setting::MaxFalsePositiveRate => self.max_false_positive_rate = Some(share(text)?),
            Setting::Beta => self.beta = Some(number()?),
            Setting::Cost => self.cost = Some(number()?),
            Setting::Prevalence => self.prevalence = Some(share(text)?),
            Setting::LearningCurve => self.learning_curve = true,
            Setting::CheckLabels => self.check_labels = true,
            _ => {}
        }
        Ok(())
    }

    fn set_neighbours(&mut self, text: &str) -> Result<(), String> {
        let k: NonZeroUsize = text.parse().map_err(|_| "give a whole number from 1, such as 3")?;
        match self.classifier.with_k(k) {
            Some(classifier) => self.classifier = classifier,
            None if k.get() > 1 => {
                return Err(format!(
                    "{} has no neighbours. Choose overlap, jaccard or cosine",
                    self.classifier.name()
                ));
            }
            None => {}
        }
        Ok(())
    }
}

fn share(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    Ok(number.parse::<f64>().map_err(|_| SHARE_ADVICE)? / whole)
}
