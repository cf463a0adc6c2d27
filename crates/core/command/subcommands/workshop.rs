use anyhow::Result;
use clap::Command;

use crate::Task;
use crate::advice::Setting::*;
use crate::command::flags::{READING, corpus_or_builtin, flag, flags, neighbour_classifier};
use crate::command::output::{note, warn};
use crate::command::page::{Holds, Page};
use crate::command::run::Run;

const EXAMPLES: &str = "Examples:
  spamlab workshop -o lesson.html
  spamlab workshop spam=Junk.mbox ham=Inbox.mbox -o lesson.html";

pub(super) fn parser(command: Command) -> Command {
    let allow_private =
        flag(AllowPrivate).help("Quote the mail even if it is from a mail program's own mailbox");
    command
        .about("Write the interactive lesson, as one web page that needs no network")
        .after_help(EXAMPLES)
        .arg(corpus_or_builtin())
        .arg(flag(Output).value_name("PAGE.html").help("The page to write"))
        .arg(flag(Redact).help(format!("{} [default for a mailbox]", Redact.definition().1)))
        .args([allow_private.conflicts_with("redact"), neighbour_classifier()])
        .args(flags(&[&[Positive, Seed, Force, Similarity], READING]))
}

pub(super) fn run(mut run: Run) -> Result<()> {
    // So that the mail need not be read again to hide the names of its folders.
    run.options.redact = !run.options.allow_private;
    let mut page = Page::claim(&mut run, Output)?;
    let mail = run.mail(Task::Demo)?;
    if mail.is_private(&run.options) && !page.redact {
        note(
            "This is a private mailbox, so the page is redacted. To quote its mail, add --allow-private.\n",
        );
        page.redact = true;
    }
    let lesson = crate::lesson(&mail, &run.options)?;
    lesson.warning().into_iter().for_each(warn);
    let holds = if mail.is_builtin() { Holds::Counts } else { Holds::Excerpts };
    page.write(&run, holds, mail.access(), |page| crate::lesson_page(lesson, &mail, page))
}
