use std::fmt;

use super::{Choice, Setting, Step, Syntax};

/// Sentences that may name settings and a step to take. `Display` and `Serialize` word them for the
/// shell, unless the host calls [`Syntax::use_on_this_thread`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Advice(Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece {
    Words(String),
    Setting(Setting),
    Choice(Choice),
    Labelled { label: String, path: String },
    Step(Step),
}

/// An error or a warning whose message is an [`Advice`].
pub trait Advise {
    /// What was seen, and what to try.
    fn advice(&self) -> Advice;
}

/// Joins words, settings, choices, steps and other advice into one [`Advice`].
#[macro_export]
macro_rules! advice {
    ($($piece:expr),* $(,)?) => { $crate::Advice::default()$(.and($piece))* };
}

impl Advice {
    /// The way to give one label to everything in a path.
    pub fn labelled(label: &str, path: &str) -> Advice {
        Advice(vec![Piece::Labelled { label: label.to_owned(), path: path.to_owned() }])
    }

    /// This, followed by `more`.
    #[must_use]
    pub fn and(mut self, more: impl Into<Advice>) -> Advice {
        self.0.extend(more.into().0);
        self
    }

    /// Takes off the step or the choice that it ends with, if it does, so that what is to be typed
    /// can go on a line of its own.
    pub fn pop_typed(&mut self) -> Option<Advice> {
        self.0
            .pop_if(|piece| matches!(piece, Piece::Step(_) | Piece::Choice(_)))
            .map(|step| Advice(vec![step]))
    }

    /// The step that it offers, to be changed.
    pub fn step_mut(&mut self) -> Option<&mut Step> {
        let mut pieces = self.0.iter_mut();
        pieces.find_map(|piece| if let Piece::Step(step) = piece { Some(step) } else { None })
    }

    /// The step that it ends with, if it does.
    pub fn last_step(&self) -> Option<&Step> {
        if let Piece::Step(step) = self.0.last()? { Some(step) } else { None }
    }

    /// The choice that it ends with, if it does.
    pub fn last_choice(&self) -> Option<&Choice> {
        if let Piece::Choice(choice) = self.0.last()? { Some(choice) } else { None }
    }

    /// The text, with settings and steps as they are typed in `syntax`.
    pub fn worded(&self, syntax: Syntax) -> String {
        let word = |piece: &Piece| match piece {
            Piece::Words(words) => words.clone(),
            Piece::Setting(setting) => syntax.setting(*setting),
            Piece::Choice(choice) => syntax.choice(choice),
            Piece::Labelled { label, path } => syntax.labelled(label, path),
            Piece::Step(step) => syntax.step(step),
        };
        self.0.iter().map(word).collect()
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Syntax::in_use()))
    }
}

impl serde::Serialize for Advice {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl From<String> for Advice {
    fn from(words: String) -> Advice {
        Advice(vec![Piece::Words(words)])
    }
}

impl From<&str> for Advice {
    fn from(words: &str) -> Advice {
        words.to_owned().into()
    }
}

impl From<Setting> for Advice {
    fn from(setting: Setting) -> Advice {
        Advice(vec![Piece::Setting(setting)])
    }
}

impl From<Choice> for Advice {
    fn from(choice: Choice) -> Advice {
        Advice(vec![Piece::Choice(choice)])
    }
}

impl From<Step> for Advice {
    fn from(step: Step) -> Advice {
        Advice(vec![Piece::Step(step)])
    }
}
