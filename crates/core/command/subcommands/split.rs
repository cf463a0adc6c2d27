use anyhow::Result;
use clap::{Command, arg};

use crate::advice::Setting::*;
use crate::command::flags::{READING, corpus, flag, flags};
use crate::command::run::Run;
use crate::report::terminal;
use crate::{SplitFolder, TableFormat, Task};

const EXAMPLES: &str = "Examples:
  spamlab split mail/ -o split
  spamlab split mail/ -o split --by time --validation-size 0.1 --format csv";

pub(super) fn parser(command: Command) -> Command {
    let names = TableFormat::ALL.map(TableFormat::extension);
    let format = arg!(--format <FORMAT> "The format of the files").value_parser(names);
    command
        .about("Write a training and a test set with no near copies across them")
        .after_help(EXAMPLES)
        .arg(corpus().required(true))
        .arg(flag(Output).value_name("DIR").help("The folder to write"))
        .arg(format.default_value(names[0]).ignore_case(true))
        .arg(flag(TestSize).help("The share to hold out for testing [default: 0.2]"))
        .args(flags(&[&[By, ValidationSize, DropCopies, Seed, Json, Force, Similarity], READING]))
}

pub(super) fn run(run: Run) -> Result<()> {
    let format = run.one::<String>("format").and_then(|name| TableFormat::of_extension(&name));
    let format = format.expect("the parser allows only known formats");
    let folder = SplitFolder::claim(run.output(), format, run.is_on(Force), &run.inputs)?;
    let summary = crate::split(&run.mail(Task::Split)?, &run.options)?.write(&folder)?;
    run.show(&summary, |summary| terminal::split(summary, &run.output().to_string_lossy()))
}
