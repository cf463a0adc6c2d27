use std::sync::OnceLock;

use crate::{Choice, Setting, Step, python, shell};

static ADOPTED: OnceLock<Syntax> = OnceLock::new();

/// The language in which the user talks to spamlab.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Syntax {
    /// The command, in sh, bash or zsh.
    Posix,
    /// The command, in cmd or PowerShell.
    Windows,
    /// Calls with keyword arguments.
    Python,
}

impl Syntax {
    /// That of this system's shell.
    pub const SHELL: Syntax = if cfg!(windows) { Syntax::Windows } else { Syntax::Posix };

    /// The one in which errors and results word their advice: the shell's, until one is adopted.
    pub fn in_use() -> Syntax {
        ADOPTED.get().copied().unwrap_or(Syntax::SHELL)
    }

    /// Puts it in use for the rest of the process. Only the first call counts.
    pub fn adopt(self) {
        ADOPTED.get_or_init(|| self);
    }

    /// `text` as one argument.
    pub fn quoted(self, text: &str) -> String {
        match self {
            Syntax::Posix => shell::quoted_for_posix(text),
            Syntax::Windows => shell::quoted_for_windows(text),
            Syntax::Python => python::quoted(text),
        }
    }

    /// A step's mail and settings, without its task.
    pub fn arguments(self, step: &Step) -> String {
        match self {
            Syntax::Python => python::arguments(step),
            _ => shell::arguments(step, |text| self.quoted(text)),
        }
    }

    /// A setting with its value.
    pub fn choice(self, choice: &Choice) -> String {
        match self {
            Syntax::Python => python::choice(choice),
            _ => shell::choice(choice, |text| self.quoted(text)),
        }
    }

    pub(crate) fn setting(self, setting: Setting) -> String {
        match self {
            Syntax::Python => python::setting(setting),
            _ => shell::flag(setting),
        }
    }

    pub(crate) fn labelled(self, label: &str, path: &str) -> String {
        match self {
            Syntax::Python => format!("{{{}: {}}}", self.quoted(label), self.quoted(path)),
            _ => self.quoted(&format!("{label}={path}")),
        }
    }

    pub(crate) fn step(self, step: &Step) -> String {
        if self == Syntax::Python {
            return python::call(step).unwrap_or_else(|| Syntax::SHELL.step(step));
        }
        format!("spamlab {} {}", step.task.name(), self.arguments(step)).trim_end().to_owned()
    }
}
