use std::cell::Cell;

use super::{Choice, Setting, Step, lab, python, shell};

thread_local! {
    static IN_USE: Cell<Syntax> = const { Cell::new(Syntax::SHELL) };
}

/// The language in which the user talks to spamlab.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// The command, in sh, bash or zsh.
    Posix,
    /// The command, in cmd or PowerShell.
    Windows,
    /// Calls with keyword arguments.
    Python,
    /// The lab's controls. What has no control there is typed as in a shell.
    Lab,
}

impl Syntax {
    /// That of this system's shell.
    pub const SHELL: Syntax = if cfg!(windows) { Syntax::Windows } else { Syntax::Posix };

    /// The one in which this thread words advice: the shell's, unless the host chose another.
    pub(crate) fn in_use() -> Syntax {
        IN_USE.get()
    }

    /// Words all advice on this thread in this syntax. A host calls it on the threads that it starts.
    pub fn use_on_this_thread(self) {
        IN_USE.set(self);
    }

    /// `text` as one argument.
    pub fn quoted(self, text: &str) -> String {
        match self {
            Syntax::Posix | Syntax::Lab => shell::quoted_for_posix(text),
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
            Syntax::Lab => lab::choice(choice).unwrap_or_else(|| Syntax::SHELL.choice(choice)),
            _ => shell::choice(choice, |text| self.quoted(text)),
        }
    }

    pub(crate) fn setting(self, setting: Setting) -> String {
        match self {
            Syntax::Python => python::setting(setting),
            Syntax::Lab => lab::setting(setting).unwrap_or_else(|| shell::flag(setting)),
            _ => shell::flag(setting),
        }
    }

    pub(crate) fn labelled(self, label: &str, path: &str) -> String {
        match self {
            Syntax::Python => format!("{{{}: {}}}", self.quoted(label), self.quoted(path)),
            Syntax::Lab => lab::labelled(label),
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
