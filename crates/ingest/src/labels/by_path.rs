//! Labels from the names of folders and mailboxes.

use std::collections::{BTreeSet, HashMap};

use spamlab_advice::{Advice, advice};
use spamlab_corpus::{Label, Meaning};

use crate::batch::{Batch, Home, HomeKind};
use crate::error::listed;
use crate::label_names::{is_plain_label, words};
use crate::paths;

/// Labels the messages that have no label yet. With `only_plain`, a name has to mean spam or ham.
pub(super) fn label(batch: &mut Batch, only_plain: bool) {
    let Batch { messages, homes, account, .. } = batch;
    let lacks_labels = |home: &&Home| {
        messages[home.messages.clone()].iter().all(|message| message.label.is_none())
    };
    let homes: Vec<&Home> = homes.iter().filter(lacks_labels).collect();
    let paths: Vec<Vec<Label>> = homes.iter().map(|home| names(&home.path)).collect();
    let tree = Tree::new(&paths);

    let mut labels = BTreeSet::new();
    for (home, path) in homes.iter().zip(&paths) {
        // Half the tables on the web are called spam.csv, whatever they hold.
        if home.kind == HomeKind::Table && path.len() <= tree.shared {
            continue;
        }
        let label = match tree.meaning(path, home) {
            Some(Meaning::Spam) => Label::new("spam"),
            Some(Meaning::Ham) => Label::new("ham"),
            None if only_plain || home.kind == HomeKind::Table => continue,
            None => match path[tree.shared..].iter().rfind(|name| !is_structural(name)) {
                Some(topic) => topic.clone(),
                None => continue,
            },
        };
        account.guess(match home.kind {
            HomeKind::Folder => "labels from folder names",
            HomeKind::Mailbox | HomeKind::Table => "labels from file names",
        });
        messages[home.messages.clone()].iter_mut().for_each(|m| m.label = Some(label.clone()));
        labels.insert(label);
    }

    let others = labels.iter().filter(|label| label.meaning().is_none());
    if labels.len() > 2 && labels.contains(&Label::new("spam")) {
        account.warn(advice![
            listed(others.map(Label::as_str)),
            " became labels of their own. To count one as ham, give it as ",
            Advice::labelled("ham", "PATH"),
        ]);
    }
}

struct Tree<'a> {
    /// How many names start every path. They name the corpus, and do not tell messages apart.
    shared: usize,
    /// The meanings found below each folder.
    below: HashMap<&'a [Label], Vec<Meaning>>,
}

impl<'a> Tree<'a> {
    fn new(paths: &'a [Vec<Label>]) -> Tree<'a> {
        let in_common =
            |path: &Vec<Label>| path.iter().zip(&paths[0]).take_while(|(a, b)| a == b).count();
        let mut below: HashMap<_, Vec<_>> = HashMap::new();
        for path in paths {
            for (depth, meaning) in (0..path.len()).filter_map(|i| Some((i, meaning(&path[i])?))) {
                for end in 0..=depth {
                    let meanings = below.entry(&path[..end]).or_default();
                    if !meanings.contains(&meaning) {
                        meanings.push(meaning);
                    }
                }
            }
        }
        Tree { shared: paths.iter().map(in_common).min().unwrap_or(0), below }
    }

    /// The meaning of the nearest folder that is a label. One called `enron-spam` is not: it
    /// holds ham too.
    fn meaning(&self, path: &[Label], home: &Home) -> Option<Meaning> {
        let nearest = (0..path.len()).rev().find_map(|depth| {
            let (name, own) = (&path[depth], meaning(&path[depth])?);
            let below = self.below.get(&path[..=depth]).map_or(&[][..], Vec::as_slice);
            let is_label = match is_plain_label(name.as_str()) {
                // An inbox may well have the junk folder inside it.
                true if own == Meaning::Ham => true,
                true => below.is_empty() || depth >= self.shared && !below.contains(&Meaning::Ham),
                false => depth >= self.shared && below.iter().all(|&other| other == own),
            };
            is_label.then_some(own)
        });
        // The top of a Maildir is the inbox, though nothing calls it so.
        let is_inbox = paths::is_maildir_part(paths::split(&home.path).1)
            && self.below.get(path).is_some_and(|below| below.contains(&Meaning::Spam));
        nearest.or(is_inbox.then_some(Meaning::Ham))
    }
}

/// The names in a path, without extensions and Maildir's `cur` and `new`.
fn names(path: &str) -> Vec<Label> {
    const EXTENSIONS: &[&str] = &[
        "gz", "bz2", "tar", "tgz", "tbz2", "zip", "mbox", "mbx", "sbd", "txt", "csv", "tsv",
        "json", "jsonl", "xlsx", "ods", "parquet",
    ];
    let (above, last) = paths::split(path);
    let path = if paths::is_maildir_part(last) { above } else { path };
    let name = |mut name: &str| {
        while let Some((stem, extension)) = name.rsplit_once('.')
            && EXTENSIONS.contains(&extension.to_ascii_lowercase().as_str())
        {
            name = stem;
        }
        // Maildir writes the folder Inbox/Junk as `.Inbox.Junk`.
        match name.strip_prefix('.') {
            Some(nested) => nested.split('.').map(Label::new).collect(),
            None => vec![Label::new(name)],
        }
    };
    path.split('/').flat_map(name).filter(|name| !name.as_str().is_empty()).collect()
}

/// As `Label::meaning`, but a name such as "All mail including spam" means nothing.
fn meaning(name: &Label) -> Option<Meaning> {
    name.meaning().filter(|_| !words(name).any(|word| ["including", "and", "or"].contains(&word)))
}

/// A name that divides a corpus without saying what is in it: `train`, `part3`, `2002`.
fn is_structural(name: &Label) -> bool {
    const PARTS: &[&str] = &[
        "train",
        "training",
        "test",
        "testing",
        "val",
        "valid",
        "validation",
        "dev",
        "part",
        "fold",
        "batch",
        "data",
        "mbox",
        "messages",
    ];
    let is_small_number = name.as_str().len() <= 2 && words(name).next().is_none();
    !is_small_number && words(name).all(|word| PARTS.contains(&word))
}
