use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{ErrorKind, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use console::{Key, Term};
use spamlab::report::terminal;
use spamlab::{GoldStandard, Label, Syntax};

use crate::cli::failure::usage;
use crate::cli::flags::{self, Seed, label};
use crate::cli::input::{ReadFlags, sources};
use crate::cli::output::{note, print, tell};

/// Keys that do something other than give a label.
const RESERVED_KEYS: &str = "umq";

/// Label a random sample yourself, one key a message, to make a gold standard
#[derive(Args)]
#[command(
    after_help = "Each answer is saved at once. Run the same command again to go on; skipped messages come back.

Examples:
  spamlab label Inbox.mbox -o gold.jsonl
  spamlab label mail/ -o topics.jsonl --sample 50 --labels work,family,spam"
)]
pub(crate) struct LabelCommand {
    /// Mail to draw from; any labels that it has are neither shown nor used
    #[arg(required = true)]
    corpus: Vec<OsString>,
    /// The JSON Lines file to write, or to resume
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How many messages to draw
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    sample: u32,
    /// The labels to choose from, at most nine
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_value = "ham,spam", value_parser = label)]
    labels: Vec<Label>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    read: ReadFlags,
}

impl LabelCommand {
    pub(crate) fn run(self) -> Result<()> {
        let keys = self.keys()?;
        // Another extension would choose another reader, which could not read the file back.
        if self.output.extension().is_some_and(|own| own != "jsonl" && own != "json") {
            return Err(usage("a gold standard is JSON Lines. Give a name such as gold.jsonl"));
        }
        ensure!(
            std::io::stdin().is_terminal() && Term::stderr().is_term(),
            "label asks a person, so it needs a terminal. Run it without a pipe or a redirection"
        );
        let options = flags::options(&[&self.seed, &self.read])?;
        let (mut gold, notes) = GoldStandard::read(
            &self.output,
            sources(&self.corpus),
            self.sample as usize,
            &options,
        )?;
        tell(&notes);
        self.ask(&keys, &mut gold)?;

        let (done, all) = (gold.answered().len(), gold.sample().len());
        let file = terminal::harmless(&Syntax::SHELL.quoted(&self.output.to_string_lossy()));
        let next = match all - done {
            0 => format!("Score a model on it with: spamlab evaluate --model MODEL --test {file}"),
            left => format!("Run the same command again for the other {left}."),
        };
        print(&format!("{done} of {all} labelled, in {file}.\n{next}\n"))
    }

    /// Each label's first letter where that tells them apart; otherwise digits.
    fn keys(&self) -> Result<Vec<char>> {
        let distinct: BTreeSet<&Label> = self.labels.iter().collect();
        if !(2..=9).contains(&distinct.len()) || distinct.len() < self.labels.len() {
            return Err(usage("--labels takes two to nine different labels, such as ham,spam"));
        }
        let initials: Vec<char> =
            self.labels.iter().filter_map(|label| label.as_str().chars().next()).collect();
        let is_free = |(place, key): (usize, &char)| {
            !initials[..place].contains(key) && !RESERVED_KEYS.contains(*key)
        };
        Ok(if initials.iter().enumerate().all(is_free) {
            initials
        } else {
            ('1'..='9').take(self.labels.len()).collect()
        })
    }

    fn ask(&self, keys: &[char], gold: &mut GoldStandard) -> Result<()> {
        let choices: String = keys
            .iter()
            .zip(&self.labels)
            .map(|(key, label)| format!("[{key}] {label}   "))
            .collect();
        let menu = format!("{choices}[space] skip   [u] undo   [q] quit");
        let screenful = usize::from(Term::stderr().size().0).saturating_sub(7).max(5);
        // What `u` steps back through: earlier runs' answers, then this run's answers and skips.
        let mut history = gold.answered();
        let mut lines = screenful;
        let mut current = gold.next_from(0);
        while let Some(place) = current {
            let (done, all) = (gold.answered().len(), gold.sample().len());
            let title = format!("Message {} of {all}, {done} labelled", place + 1);
            note(&terminal::question(&title, &gold.sample()[place], lines, &menu));
            lines = screenful;
            match read_key(keys)? {
                'q' => break,
                'm' => lines = usize::MAX,
                'u' => {
                    let Some(previous) = history.pop() else { continue };
                    gold.set(previous, None)?;
                    current = gold.next_from(previous.min(place));
                }
                key => {
                    if let Some(choice) = keys.iter().position(|&own| own == key) {
                        gold.set(place, Some(&self.labels[choice]))?;
                    }
                    history.push(place);
                    current = gold.next_from(place + 1);
                }
            }
        }
        Ok(())
    }
}

/// Waits for a key that means something. Every way of leaving reads as `q`.
fn read_key(label_keys: &[char]) -> Result<char> {
    loop {
        let key = match Term::stderr().read_key_raw() {
            Ok(Key::Char('\u{4}') | Key::Escape | Key::CtrlC) => 'q',
            Ok(Key::Backspace) => 'u',
            Ok(Key::Char(key)) => key.to_ascii_lowercase(),
            Ok(_) => continue,
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => 'q',
            Err(error) => return Err(error).context("cannot read the keyboard"),
        };
        if key == ' ' || RESERVED_KEYS.contains(key) || label_keys.contains(&key) {
            return Ok(key);
        }
    }
}
