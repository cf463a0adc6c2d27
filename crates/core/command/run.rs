//! One run of a command: what was typed, the mail that it names, and the files that it is to write.

use std::cell::RefCell;
use std::ffi::OsString;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ArgMatches;
use serde::Serialize;

use super::failure::usage;
use super::output::{print, print_json, tell};
use super::progress;
use crate::advice::{Choice, Setting, Takes, advice};
use crate::{Mail, Notes, Options, OutputFile, Purpose, Source, TableFormat, Task, parse_source};

/// The arguments that name mail, perhaps as `LABEL=PATH`, and those that name other inputs.
const MAIL: [&str; 3] = ["corpus", "train", "test"];
const OTHER_INPUTS: [&str; 4] = ["model", "files", "matrix", "claims"];

pub(crate) struct Run<'a> {
    pub matches: &'a ArgMatches,
    pub arguments: &'a [OsString],
    pub options: Options,
    /// No output may replace one of these.
    pub inputs: Vec<PathBuf>,
    /// The warnings about the input so far, for a page to repeat.
    pub warnings: RefCell<Vec<String>>,
    /// Each output so far, with the flag that named it.
    claimed: Vec<(PathBuf, Setting)>,
}

impl<'a> Run<'a> {
    pub(crate) fn new(matches: &'a ArgMatches, arguments: &'a [OsString]) -> Result<Run<'a>> {
        let mut run = Run {
            matches,
            arguments,
            options: Options::default(),
            inputs: Vec::new(),
            warnings: RefCell::default(),
            claimed: Vec::new(),
        };
        run.options = Options::of(Setting::ALL.iter().flat_map(|&setting| run.choices(setting)))?;
        run.options.progress = progress::bar();
        let mail =
            MAIL.iter().flat_map(|id| run.sources(id)).map(|source| source.path().to_owned());
        run.inputs = mail.chain(OTHER_INPUTS.iter().flat_map(|id| run.all(id))).collect();
        Ok(run)
    }

    fn choices(&self, setting: Setting) -> Vec<Choice> {
        match setting.takes() {
            Takes::Nothing => Vec::from_iter(self.is_on(setting).then(|| setting.on())),
            Takes::Path(_) => Vec::new(),
            _ => self.all::<String>(setting.name()).iter().map(|value| setting.to(value)).collect(),
        }
    }

    /// The values of an argument. There are none if this command has no such argument.
    pub(crate) fn all<T: Clone + Send + Sync + 'static>(&self, id: &str) -> Vec<T> {
        self.matches.try_get_many(id).into_iter().flatten().flatten().cloned().collect()
    }

    pub(crate) fn one<T: Clone + Send + Sync + 'static>(&self, id: &str) -> Option<T> {
        self.all(id).pop()
    }

    pub(crate) fn is_on(&self, switch: Setting) -> bool {
        self.one(switch.name()) == Some(true)
    }

    pub(crate) fn sources(&self, id: &str) -> Vec<Source> {
        self.all::<PathBuf>(id).iter().map(|argument| parse_source(argument.as_os_str())).collect()
    }

    /// Reads the corpus, the given split or else the teaching corpus, and says what was read.
    pub(crate) fn mail(&self, task: Task) -> Result<Mail> {
        let purpose = match task {
            Task::Audit => Purpose::Auditing,
            // Only the folds that choose a threshold need each label twice.
            Task::Train if self.options.max_false_positive_rate.is_none() => Purpose::KeepingAll,
            _ => Purpose::Scoring,
        };
        let (sources, test) = match MAIL.map(|id| self.sources(id)) {
            [_, train, test] if !train.is_empty() => (train, Some(test)),
            [corpus, ..] if corpus.is_empty() => (vec![crate::builtin()], None),
            [corpus, ..] => (corpus, None),
        };
        let mail = Mail::read(purpose, sources, test, &self.options)?;
        self.tell(&mail.notes(task));
        Ok(mail)
    }

    pub(crate) fn tell(&self, notes: &Notes) {
        tell(notes);
        self.warnings.borrow_mut().extend(notes.warnings.iter().map(ToString::to_string));
    }

    /// Prints `result` as JSON if that was asked for, and otherwise its `view`.
    pub(crate) fn show<T: Serialize, V: Display>(
        &self,
        result: &T,
        view: impl FnOnce(&T) -> V,
    ) -> Result<()> {
        if self.is_on(Setting::Json) { print_json(result) } else { print(view(result)) }
    }

    /// The path after `-o`.
    pub(crate) fn output(&self) -> PathBuf {
        self.one(Setting::Output.name()).expect("the parser requires it")
    }

    /// Claims the file that `flag` names, before the work starts.
    pub(crate) fn claim(&mut self, flag: Setting, path: &Path) -> Result<OutputFile> {
        let file = OutputFile::claim(path, self.is_on(Setting::Force), &self.inputs)?;
        if let Some(&(_, earlier)) = self.claimed.iter().find(|(place, _)| *place == file.place()) {
            let clash = format!(" would both write {}. Give each its own file", path.display());
            return Err(usage(advice![earlier, " and ", flag, clash]));
        }
        self.claimed.push((file.place(), flag));
        Ok(file)
    }

    /// Likewise for a table, if `flag` was given. Its name says which format.
    pub(crate) fn claim_table(
        &mut self,
        flag: Setting,
    ) -> Result<Option<(OutputFile, TableFormat)>> {
        let Some(path) = self.one::<PathBuf>(flag.name()) else { return Ok(None) };
        let Some(format) =
            TableFormat::of_extension(&path.extension().unwrap_or_default().to_string_lossy())
        else {
            let cause =
                format!(" takes a name that ends in .jsonl or .csv, not {}", path.display());
            return Err(usage(advice![flag, cause]));
        };
        Ok(Some((self.claim(flag, &path)?, format)))
    }
}
