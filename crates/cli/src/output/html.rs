//! Writes a page, and says what it gives away.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use spamlab::report::html;
use spamlab::{OutputFile, Syntax};

use super::note;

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
    /// Leave the messages' text, words, senders and ids out of the page; labels and paths stay
    #[arg(long, requires = "html")]
    redact: bool,
}

impl HtmlFlags {
    pub(crate) fn claim(&self, force: bool, inputs: &[PathBuf]) -> Result<Option<HtmlFile>> {
        self.html
            .as_ref()
            .map(|path| HtmlFile::claim("--html", path, self.redact, force, inputs))
            .transpose()
    }
}

pub(crate) struct HtmlFile {
    file: OutputFile,
    name: String,
    options: html::Options,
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
        flag: &str,
        path: &Path,
        redact: bool,
        force: bool,
        inputs: &[PathBuf],
    ) -> Result<HtmlFile> {
        let mut options = html::Options::default();
        options.command =
            format!("spamlab {}", quoted(&to_reproduce(crate::cli::arguments(), flag)));
        options.redact = redact;
        let file = OutputFile::claim(path, force, inputs)?;
        Ok(HtmlFile { file, name: path.display().to_string(), options })
    }

    pub(crate) fn write(
        &self,
        holds: Holds,
        page: impl FnOnce(&html::Options) -> String,
    ) -> Result<()> {
        let page = page(&self.options);
        self.file.write(|out| out.write_all(page.as_bytes()))?;
        let content = match holds {
            _ if self.options.redact => {
                "It is redacted: it holds no message's text, words, sender or id. The labels and \
                 the paths that you typed stay in it, so check those for names and addresses."
            }
            Holds::Counts => "It holds none of your mail.",
            Holds::Ids => "It holds the ids of messages; --redact leaves them out.",
            Holds::Excerpts => "It holds excerpts of the mail; --redact leaves them out.",
        };
        note(&format!("Wrote {}. {content}\n", self.name));
        Ok(())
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
