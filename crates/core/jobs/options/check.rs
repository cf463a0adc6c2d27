//! The one place where options are validated, whether they were typed or set by a program.

use spamlab_common::{Setting, advice};

use crate::{Error, Options, Result};

pub(super) const SHARE_ADVICE: &str = "give a share between 0 and 1, such as 0.2 or 20%";

/// Which numbers are valid, and what to say of any other.
type Range = (fn(f64) -> bool, &'static str);

const SHARE: Range = (|share| share > 0.0 && share < 1.0, SHARE_ADVICE);
const RATE: Range = (|rate| (0.0..1.0).contains(&rate), SHARE_ADVICE);
const WEIGHT: Range = (|weight| weight > 0.0 && weight <= 1e9, "give a number above 0, such as 9");
const FINITE: Range = (f64::is_finite, "give a finite number, such as 0.5");
const FOLDS: Range = (|folds| (2.0..=1000.0).contains(&folds), "give from 2 to 1000 folds");

impl Options {
    pub(crate) fn check(&self) -> Result<()> {
        use Setting::*;
        let numbers = [
            (TestSize, self.test_size, SHARE),
            (ValidationSize, self.validation_size, SHARE),
            (Folds, self.folds.map(|folds| folds as f64), FOLDS),
            (Threshold, self.threshold, FINITE),
            (MaxFalsePositiveRate, self.max_false_positive_rate, RATE),
            (Beta, self.beta, WEIGHT),
            (Cost, self.cost, WEIGHT),
            (Prevalence, self.prevalence, SHARE),
        ];
        for (setting, value, (is_valid, remedy)) in numbers {
            if let Some(value) = value.filter(|&value| !is_valid(value)) {
                return Err(Error::usage(advice![setting.to(value), ": ", remedy]));
            }
        }

        let is_set = |setting| match setting {
            Online => self.online,
            By => self.by != crate::By::default(),
            LearningCurve => self.learning_curve,
            _ => numbers.iter().any(|(own, value, _)| *own == setting && value.is_some()),
        };
        let with_online =
            [By, Folds, TestSize, LearningCurve, MaxFalsePositiveRate].map(|other| (Online, other));
        let mut conflicts =
            [(Folds, TestSize), (Threshold, MaxFalsePositiveRate)].into_iter().chain(with_online);
        if let Some((one, other)) = conflicts.find(|&(one, other)| is_set(one) && is_set(other)) {
            return Err(not_both(one, other));
        }

        let lists = [(DropHeader, &self.drop_headers), (KeepHeader, &self.keep_headers)];
        match lists.iter().find(|(_, names)| !names.is_empty() && !self.headers) {
            Some(&(setting, _)) => {
                Err(Error::usage(advice![setting, " has no effect without ", Headers]))
            }
            None => Ok(()),
        }
    }

    /// Refuses the settings that make a split, for test mail that was given.
    pub(crate) fn check_for_given_test(&self) -> Result<()> {
        let settings = [
            (Setting::By, self.by != crate::By::default()),
            (Setting::TestSize, self.test_size.is_some()),
            (Setting::Folds, self.folds.is_some()),
        ];
        match settings.into_iter().find(|&(_, is_set)| is_set) {
            Some((setting, _)) => Err(not_both(Setting::Test, setting)),
            None => Ok(()),
        }
    }
}

pub(super) fn not_both(one: Setting, other: Setting) -> Error {
    Error::usage(advice!["give ", one, " or ", other, ", not both"])
}
