//! From the choices that a user typed, in any host, to options; and back, for a command to show.

use std::num::NonZeroUsize;

use itertools::{Itertools, chain};
use spamlab_challenge::Leak;
use spamlab_classifier::{Classifier, Learner};
use spamlab_common::{Choice, Setting, advice};
use spamlab_corpus::Label;
use spamlab_ingest::TableFormat;

use super::plan::{SHARE_ADVICE, numbers};
use crate::{Copies, Error, Options, Result};

impl Options {
    /// The defaults, changed by `choices`. Whether they go together is checked when they are used.
    pub fn of(choices: impl IntoIterator<Item = Choice>) -> Result<Options> {
        let mut named: Vec<Choice> = choices.into_iter().collect();
        // The number of neighbours has to follow the classifier.
        named.sort_by_key(|choice| choice.setting);
        let mut options = Options::default();
        for choice in &named {
            options
                .set(choice)
                .map_err(|cause| Error::usage(advice![choice.clone(), ": ", cause]))?;
        }
        Ok(Options { named, ..options })
    }

    /// The choices that decide a result and are not the defaults, in a fixed order.
    pub fn choices(&self) -> Vec<Choice> {
        let defaults = Options::default().all_choices();
        let changed = self.all_choices().into_iter().filter(|choice| !defaults.contains(choice));
        changed.sorted_by_key(|choice| choice.setting).collect()
    }

    fn all_choices(&self) -> Vec<Choice> {
        let (classifier, k) = match self.classifier {
            Classifier::Neighbours { measure, k } => (Classifier::nearest(measure), k.get()),
            other => (other, 1),
        };
        let leaks = self.leaks.as_ref().map(|leaks| match &leaks[..] {
            [] => "none".to_owned(),
            some => some.iter().join(","),
        });
        let always = [
            Setting::Format.to(self.format.extension()),
            Setting::DropHeader.to(self.drop_headers.join(",")),
            Setting::KeepHeader.to(self.keep_headers.join(",")),
            Setting::Only.to(self.only.join(",")),
            Setting::Similarity.to(self.similarity),
            Setting::By.to(&self.by),
            Setting::Seed.to(self.seed),
            Setting::Classifier.to(classifier.name()),
            Setting::Neighbours.to(k),
        ];
        let optional = [
            self.text_column.as_ref().map(|name| Setting::TextColumn.to(name)),
            self.label_column.as_ref().map(|name| Setting::LabelColumn.to(name)),
            self.encoding.as_ref().map(|name| Setting::Encoding.to(name)),
            self.positive.as_ref().map(|label| Setting::Positive.to(label)),
            leaks.map(|names| Setting::Leaks.to(names)),
            (!self.remove.is_empty()).then(|| Setting::Remove.to_each(&self.remove)),
        ];
        let switches = [
            (Setting::Headers, self.headers),
            (Setting::Redact, self.redact),
            (Setting::AllowPrivate, self.allow_private),
            (Setting::DropCopies, self.drop_copies),
            (Setting::Online, self.online),
            (Setting::DropLeaks, self.copies == Copies::Drop),
            (Setting::AllowLeaks, self.copies == Copies::Allow),
            (Setting::LearningCurve, self.learning_curve),
            (Setting::CheckLabels, self.check_labels),
        ];
        let switches = switches.map(|(setting, is_on)| is_on.then(|| setting.on()));
        let numbers = numbers(self).map(|(setting, value, _)| Some(setting.to(value?)));
        chain!(optional, switches, numbers).flatten().chain(always).collect()
    }

    /// Those of the choices that reading fixes.
    pub(crate) fn reading_choices(&self) -> Vec<Choice> {
        let mut choices = self.choices();
        choices.retain(|choice| {
            choice.setting.is_for_reading() || choice.setting == Setting::Similarity
        });
        choices
    }

    /// The value that was typed for `setting`, which is empty for a switch.
    pub(crate) fn typed(&self, setting: Setting) -> Option<&str> {
        let choice = self.named.iter().find(|choice| choice.setting == setting)?;
        Some(choice.value.as_deref().unwrap_or_default())
    }

    fn set(&mut self, choice: &Choice) -> Result<(), String> {
        let text = choice.value.as_deref().unwrap_or_default();
        let number = || text.parse::<f64>().map_err(|_| "give a number, such as 0.5");
        let whole = || text.parse::<usize>().map_err(|_| "give a whole number, such as 5");
        let list = || choice.values().flat_map(|value| value.split(',')).map(str::to_owned);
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
            Setting::Folds => self.folds = Some(whole()?),
            Setting::Mistakes => self.mistakes = Some(whole()?),
            Setting::Only => self.only.extend(list()),
            Setting::Round => self.round = Some(whole()?),
            Setting::Leaks if text.eq_ignore_ascii_case("none") => self.leaks = Some(Vec::new()),
            Setting::Leaks => self
                .leaks
                .get_or_insert_default()
                .extend(list().map(|name| name.parse::<Leak>()).collect::<Result<Vec<_>, _>>()?),
            Setting::Format => {
                self.format = TableFormat::of_extension(text).ok_or("give jsonl or csv")?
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
            // Inputs are part of the work.
            Setting::Train
            | Setting::Test
            | Setting::Model
            | Setting::Matrix
            | Setting::Claims
            | Setting::Text => {}
            // These say only how the outcome is shown, or where it is written.
            Setting::All | Setting::Explain | Setting::Records | Setting::Json | Setting::Force => {
            }
            Setting::Output
            | Setting::Predictions
            | Setting::Pairs
            | Setting::Rows
            | Setting::Html => {}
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
