//! Writes a page, and says what it gives away.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use anyhow::Result;

use super::output::note;
use super::run::Run;
use crate::advice::{Advice, Setting, Step, without_path};
use crate::report::html::PageSettings;
use crate::{Access, Content, OutputFile, Syntax, parse_source};

/// Flags that change where a result goes or how fast it comes, and never what it is.
const INCIDENTAL_OPTIONS: [&str; 7] =
    ["--html", "--output", "-o", "--predictions", "--pairs", "--rows", "--threads"];
const INCIDENTAL_SWITCHES: [&str; 2] = ["--force", "--json"];

/// The page that a run is to write, if it was asked for one.
pub(crate) struct Page {
    pub(crate) redact: bool,
    flag: Setting,
    /// With its name as it was typed.
    file: Option<(OutputFile, PathBuf)>,
}

/// What a page takes from the mail, unless it is redacted.
#[derive(Clone, Copy)]
pub(crate) enum Holds {
    Counts,
    Ids,
    Excerpts,
}

impl Page {
    /// `flag` is the one that names its file.
    pub(crate) fn claim(run: &mut Run, flag: Setting) -> Result<Page> {
        let path = run.one::<PathBuf>(flag.name());
        let claim = |path: PathBuf| run.claim(flag, &path).map(|file| (file, path));
        Ok(Page { file: path.map(claim).transpose()?, flag, redact: run.is_on(Setting::Redact) })
    }

    /// `access` is that of what the page holds. A redacted page is for passing on.
    pub(crate) fn write(
        &self,
        run: &Run,
        holds: Holds,
        access: Access,
        page: impl FnOnce(&PageSettings) -> String,
    ) -> Result<()> {
        let Some((file, name)) = &self.file else { return Ok(()) };
        let mut arguments =
            to_reproduce(run.arguments.iter().cloned(), &Advice::from(self.flag).to_string());
        if self.redact {
            hide_removed_texts(&mut arguments);
            arguments
                .iter_mut()
                .for_each(|argument| *argument = without_input(argument, &run.inputs));
        }
        let page = page(&PageSettings {
            command: format!("spamlab {}", quoted(&arguments)),
            redact: self.redact,
            warnings: run.warnings.borrow().clone(),
        });
        file.write(Content::of(if self.redact { Access::Shared } else { access }, page))?;
        let content = match holds {
            _ if self.redact => {
                "It is redacted: it holds no message's text, words, sender, id or path. The labels of \
                 a table stay in it, so check those for names."
            }
            Holds::Counts => "It holds none of your mail.",
            Holds::Ids => "It holds the ids of messages; --redact leaves them out.",
            Holds::Excerpts => "It holds excerpts of the mail; --redact leaves them out.",
        };
        note(format!("Wrote {}. {content}\n", name.display()));
        Ok(())
    }
}

/// They are words from the mail.
fn hide_removed_texts(arguments: &mut [OsString]) {
    let (flag, mut is_value) = (Advice::from(Setting::Remove).to_string(), false);
    for argument in arguments {
        if std::mem::replace(&mut is_value, *argument == *flag) {
            *argument = Step::REDACTED_TEXT.into();
        } else if argument.to_string_lossy().starts_with(&format!("{flag}=")) {
            *argument = format!("{flag}={}", Step::REDACTED_TEXT).into();
        }
    }
}

fn without_input(argument: &OsStr, inputs: &[PathBuf]) -> OsString {
    let text = argument.to_string_lossy();
    let is_input = |typed: &str| {
        let paths = [PathBuf::from(typed), parse_source(typed.as_ref()).path().to_owned()];
        inputs
            .iter()
            .any(|input| paths.iter().any(|path| path.to_string_lossy() == input.to_string_lossy()))
    };
    match text.split_once('=') {
        Some((flag, value)) if flag.starts_with("--") && is_input(value) => {
            format!("{flag}={}", without_path(value)).into()
        }
        _ if is_input(&text) => without_path(&text).into(),
        _ => argument.to_owned(),
    }
}

fn quoted(arguments: &[OsString]) -> String {
    let quote = |argument: &OsString| Syntax::SHELL.quoted(&argument.to_string_lossy());
    arguments.iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// The arguments that decide the page, and `output_flag` to write it.
fn to_reproduce(mut arguments: impl Iterator<Item = OsString>, output_flag: &str) -> Vec<OsString> {
    let mut kept = Vec::new();
    let mut after_flags = Vec::new();
    while let Some(argument) = arguments.next() {
        let text = argument.to_string_lossy();
        let name = text.split('=').next().unwrap_or_default();
        let has_own_value = INCIDENTAL_OPTIONS.contains(&name) || text.starts_with("-o");
        if text == "--" {
            after_flags.push(argument);
            after_flags.extend(arguments.by_ref());
        } else if INCIDENTAL_OPTIONS.contains(&&*text) {
            arguments.next();
        } else if !has_own_value && !INCIDENTAL_SWITCHES.contains(&&*text) {
            kept.push(argument);
        }
    }
    [kept, vec![output_flag.into(), PageSettings::REPRODUCED.into()], after_flags].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_on_a_page_keeps_what_decides_it_and_names_a_new_output() {
        let shown =
            |line: &str, flag| quoted(&to_reproduce(line.split(' ').map(OsString::from), flag));
        assert_eq!(
            shown("--threads 2 evaluate mail --html=a.html --redact --force --online", "--html"),
            "evaluate mail --redact --online --html reproduced.html"
        );
        assert_eq!(
            shown("workshop -oa.html -- --json", "-o"),
            "workshop -o reproduced.html -- --json"
        );
    }
}
