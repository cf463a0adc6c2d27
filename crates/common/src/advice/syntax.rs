use super::{Choice, Setting, Step, lab, python, shell};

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

impl Default for Syntax {
    fn default() -> Syntax {
        Syntax::SHELL
    }
}

impl Syntax {
    /// That of this system's shell.
    pub const SHELL: Syntax = if cfg!(windows) { Syntax::Windows } else { Syntax::Posix };

    /// `text` as one argument.
    pub fn quoted(self, text: &str) -> String {
        match self {
            Syntax::Posix | Syntax::Lab => shell::quoted_for_posix(text),
            Syntax::Windows => shell::quoted_for_windows(text),
            Syntax::Python => python::quoted(text),
        }
    }

    /// A step's mail and settings, without its task, as a command takes them.
    pub fn arguments(self, step: &Step) -> String {
        let mail: Vec<String> = step.mail.iter().map(|source| self.quoted(source)).collect();
        let flags: Vec<String> = step.choices.iter().map(|choice| self.choice(choice)).collect();
        if step.mail.iter().any(|source| source.starts_with('-')) {
            [flags, vec!["--".to_owned()], mail].concat().join(" ")
        } else {
            [mail, flags].concat().join(" ")
        }
    }

    /// A setting with its value.
    pub fn choice(self, choice: &Choice) -> String {
        match self {
            Syntax::Python => python::choice(choice),
            Syntax::Lab => lab::choice(choice).unwrap_or_else(|| Syntax::SHELL.choice(choice)),
            _ => shell::choice(choice, self),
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

    /// A whole step.
    pub fn step(self, step: &Step) -> String {
        let worded = match self {
            Syntax::Python => python::call(step),
            Syntax::Lab => lab::step(step),
            _ => Some(format!("spamlab {} {}", step.task.name(), self.arguments(step))),
        };
        worded.map_or_else(|| Syntax::SHELL.step(step), |words| words.trim_end().to_owned())
    }
}
