//! Asks a person for labels, one key a message.

use std::io::{ErrorKind, IsTerminal};

use crate::report::terminal;
use crate::{GoldStandard, Label, Syntax};
use anyhow::{Context, Result, ensure};
use console::{Key, Term};
use itertools::Itertools;

use crate::command::failure::usage;
use crate::command::output::{note, print, tell};
use crate::command::run::Invocation;

/// Keys that do something other than give a label.
const RESERVED_KEYS: &str = "umq";

pub(super) fn run(run: Invocation) -> Result<()> {
    let (output, labels) = (
        run.output(),
        run.all::<String>("labels").iter().map(|name| Label::new(name)).collect_vec(),
    );
    let keys = keys(&labels)?;
    // Another extension would choose another reader, which could not read the file back.
    if output.extension().is_some_and(|own| own != "jsonl" && own != "json") {
        return Err(usage("a gold standard is JSON Lines. Give a name such as gold.jsonl"));
    }
    ensure!(
        std::io::stdin().is_terminal() && Term::stderr().is_term(),
        "label asks a person, so it needs a terminal. Run it without a pipe or a redirection"
    );
    let size: u32 = run.one("sample").expect("it has a default");
    let (mut gold, notes) =
        GoldStandard::read(&output, run.sources("corpus"), size as usize, &run.options)?;
    tell(&notes);
    ask(&labels, &keys, &mut gold)?;

    let (done, all) = (gold.answered().len(), gold.sample().len());
    let file = terminal::harmless(Syntax::SHELL.quoted(&output.to_string_lossy()));
    let next = match all - done {
        0 => format!("Score a model on it with: spamlab evaluate --model MODEL --test {file}"),
        left => format!("Run the same command again for the other {left}."),
    };
    print(format!("{done} of {all} labelled, in {file}.\n{next}\n"))
}

/// Each label's first letter where that tells them apart; otherwise digits.
fn keys(labels: &[Label]) -> Result<Vec<char>> {
    let initials = labels.iter().filter_map(|label| label.as_str().chars().next()).collect_vec();
    if !(2..=9).contains(&labels.len())
        || !labels.iter().all_unique()
        || initials.len() < labels.len()
    {
        return Err(usage("--labels takes two to nine different labels, such as ham,spam"));
    }
    let are_free = initials.iter().copied().chain(RESERVED_KEYS.chars()).all_unique();
    Ok(if are_free { initials } else { ('1'..='9').take(labels.len()).collect() })
}

fn ask(labels: &[Label], keys: &[char], gold: &mut GoldStandard) -> Result<()> {
    let choices: String =
        keys.iter().zip(labels).map(|(key, label)| format!("[{key}] {label}   ")).collect();
    let menu = format!("{choices}[space] skip   [u] undo   [q] quit");
    let screenful = usize::from(Term::stderr().size().0).saturating_sub(7).max(5);
    // What `u` steps back through: earlier runs' answers, then this run's answers and skips.
    let mut history = gold.answered();
    let mut lines = screenful;
    let mut current = gold.next_from(0);
    while let Some(place) = current {
        let (done, all) = (gold.answered().len(), gold.sample().len());
        let title = format!("Message {} of {all}, {done} labelled", place + 1);
        note(terminal::question(&title, &gold.sample()[place], lines, &menu));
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
                    gold.set(place, Some(&labels[choice]))?;
                }
                history.push(place);
                current = gold.next_from(place + 1);
            }
        }
    }
    Ok(())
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
