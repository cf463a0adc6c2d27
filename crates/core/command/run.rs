//! One run of a subcommand: what was typed, and the files that it is to write.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ArgMatches;

use super::failure::usage;
use super::progress;
use crate::advice::{Choice, Setting, Takes, advice};
use crate::{Options, OutputFile, Source, TableFormat, parse_source};

/// The arguments that name mail, perhaps as `LABEL=PATH`, and those that name other inputs.
const MAIL: [&str; 3] = ["corpus", "train", "test"];
const OTHER_INPUTS: [&str; 4] = ["model", "files", "matrix", "claims"];

pub(crate) struct Invocation<'a> {
    pub matches: &'a ArgMatches,
    pub options: Options,
    /// No output may replace one of these.
    pub inputs: Vec<PathBuf>,
    /// Each output so far, with the flag that named it.
    claimed: Vec<(PathBuf, Setting)>,
}

impl Invocation<'_> {
    pub(crate) fn new(matches: &ArgMatches) -> Result<Invocation<'_>> {
        let mut run = Invocation {
            matches,
            options: Options::default(),
            inputs: Vec::new(),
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
            Takes::Nothing => self.is_on(setting).then(|| setting.on()).into_iter().collect(),
            Takes::Input(_) => Vec::new(),
            _ => {
                let typed =
                    self.matches.try_get_raw(setting.name()).into_iter().flatten().flatten();
                typed.map(|value| setting.to(value.display())).collect()
            }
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
