//! Writes a page, and says what it gives away.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use spamlab::report::html;
use spamlab::{Access, Options, OutputFile, Source, Syntax};

use super::files::Outputs;
use super::note;
use crate::cli::flags::Flags;

/// Flags that change where a result goes or how fast it comes, and never what it is.
const INCIDENTAL_OPTIONS: [&str; 7] =
    ["--html", "--output", "-o", "--predictions", "--pairs", "--rows", "--threads"];
const INCIDENTAL_SWITCHES: [&str; 2] = ["--force", "--json"];
/// Where a page's own command writes it again. It is never the page's name, so that equal runs
/// give equal pages, and pasting the command replaces nothing.
const REPRODUCED: &str = "reproduced.html";

#[derive(Args)]
pub(crate) struct HtmlFlags {
    /// Also write the report as one offline web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Leave the messages' text, words, senders, ids and paths out of the page
    #[arg(long, requires = "html")]
    redact: bool,
}

impl HtmlFlags {
    pub(crate) fn claim(&self, outputs: &mut Outputs) -> Result<Option<HtmlFile>> {
        let claim = |path| {
            Ok(HtmlFile { redact: self.redact, ..HtmlFile::claim("--html", path, outputs)? })
        };
        self.html.as_deref().map(claim).transpose()
    }
}

impl Flags for HtmlFlags {
    fn apply(&self, options: &mut Options) -> Result<()> {
        options.hide_folder_names = self.redact;
        Ok(())
    }
}

pub(crate) struct HtmlFile {
    pub(crate) redact: bool,
    file: OutputFile,
    name: String,
    /// The arguments that write the page again, and the paths among them.
    arguments: Vec<OsString>,
    inputs: Vec<PathBuf>,
}

/// What a page takes from the mail, unless it is redacted.
#[derive(Clone, Copy)]
pub(crate) enum Holds {
    Counts,
    Ids,
    Excerpts,
}

impl HtmlFile {
    /// `flag` is the one that named `path`.
    pub(crate) fn claim(
        flag: &'static str,
        path: &Path,
        outputs: &mut Outputs,
    ) -> Result<HtmlFile> {
        Ok(HtmlFile {
            redact: false,
            file: outputs.file(flag, path)?,
            name: path.display().to_string(),
            arguments: to_reproduce(crate::cli::arguments(), flag),
            inputs: outputs.inputs.clone(),
        })
    }

    /// `access` is that of what the page holds. A redacted page is for passing on.
    pub(crate) fn write(
        &self,
        holds: Holds,
        access: Access,
        page: impl FnOnce(&html::Options) -> String,
    ) -> Result<()> {
        let mut options = html::Options::default();
        let shown = |argument: &OsString| {
            if self.redact { self.without_path(argument) } else { argument.clone() }
        };
        options.command =
            format!("spamlab {}", quoted(&Vec::from_iter(self.arguments.iter().map(shown))));
        options.redact = self.redact;
        let page = page(&options);
        let access = if self.redact { Access::Shared } else { access };
        self.file.write(access, |out| out.write_all(page.as_bytes()))?;
        let content = match holds {
            _ if self.redact => {
                "It is redacted: it holds no message's text, words, sender, id or path. The labels of \
                 a table stay in it, so check those for names."
            }
            Holds::Counts => "It holds none of your mail.",
            Holds::Ids => "It holds the ids of messages; --redact leaves them out.",
            Holds::Excerpts => "It holds excerpts of the mail; --redact leaves them out.",
        };
        note(&format!("Wrote {}. {content}\n", self.name));
        Ok(())
    }

    fn without_path(&self, argument: &OsStr) -> OsString {
        let text = argument.to_string_lossy();
        let is_input = |typed: &str| {
            let paths = [PathBuf::from(typed), Source::parse(typed.as_ref()).path().to_owned()];
            self.inputs.iter().any(|input| {
                paths.iter().any(|path| path.to_string_lossy() == input.to_string_lossy())
            })
        };
        match text.split_once('=') {
            Some((flag, value)) if flag.starts_with("--") && is_input(value) => {
                format!("{flag}={}", html::without_path(value)).into()
            }
            _ if is_input(&text) => html::without_path(&text).into(),
            _ => argument.to_owned(),
        }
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
    [kept, vec![output_flag.into(), REPRODUCED.into()], after_flags].concat()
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
