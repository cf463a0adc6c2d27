//! Labels from the names of folders and mailboxes.

use std::collections::{BTreeSet, HashMap, HashSet};

use spamlab_advice::{Advice, advice};
use spamlab_corpus::{Label, Meaning};

use super::names::{self, is_structural, meaning};
use crate::batch::{Batch, Home, HomeKind};
use crate::error::listed;
use crate::label_names::is_plain_label;
use crate::mailboxes::apple;
use crate::mailboxes::roles::{self, Role};
use crate::paths;

/// Labels the messages that have no label yet, and leaves out sent mail, drafts and trash. With
/// `only_plain`, a name has to mean spam or ham, and nothing is left out.
pub(super) fn label(batch: &mut Batch, only_plain: bool) {
    let Batch { messages, homes, account, .. } = batch;
    let lacks_labels = |home: &&Home| {
        messages[home.messages.clone()].iter().all(|message| message.label.is_none())
    };
    let homes: Vec<&Home> = homes.iter().filter(lacks_labels).collect();
    let (paths, is_mailbox) = paths_of(&homes);
    let tree = Tree::new(&paths);
    let with_folders: HashSet<&str> = homes.iter().filter_map(|home| top_above(home)).collect();

    let (mut labels, mut left_out) = (BTreeSet::new(), HashMap::new());
    for (home, path) in homes.iter().zip(&paths) {
        // Half the tables on the web are called spam.csv, whatever they hold.
        if home.kind == HomeKind::Table && path.len() <= tree.shared {
            continue;
        }
        if let Some(reason) = tree.reason_to_leave_out(path).filter(|_| is_mailbox) {
            left_out.extend((!only_plain).then(|| (home.path.clone(), reason)));
            continue;
        }
        // The top of a Maildir is the inbox, though nothing calls it so.
        let is_inbox = home.kind == HomeKind::Maildir
            && (with_folders.contains(paths::split(&home.path).0)
                || path.len() == tree.shared && tree.has_spam_below(path));
        let label = match tree.meaning(path).or(is_inbox.then_some(Meaning::Ham)) {
            Some(meaning) => Label::new(meaning.as_str()),
            None if only_plain || home.kind == HomeKind::Table => continue,
            None => match path[tree.shared..].iter().rfind(|name| !is_structural(name)) {
                Some(topic) => topic.clone(),
                None => continue,
            },
        };
        account.guess(match home.kind {
            HomeKind::Folder | HomeKind::Maildir => "labels from folder names",
            _ => "labels from file names",
        });
        messages[home.messages.clone()].iter_mut().for_each(|m| m.label = Some(label.clone()));
        labels.insert(label);
    }

    let (known, others): (Vec<&Label>, Vec<&Label>) =
        labels.iter().partition(|label| label.meaning().is_some());
    if !others.is_empty() && !known.is_empty() && (is_mailbox || labels.len() > 2) {
        account.warn(advice![
            listed(others.into_iter().map(Label::as_str)),
            " became labels of their own. To count one as ham, give it as ",
            Advice::labelled("ham", "PATH"),
        ]);
    }
    for (id, reason) in
        batch.remove(|home, message| left_out.get(&home.path).filter(|_| message.label.is_none()))
    {
        let way = Advice::labelled("LABEL", "PATH");
        batch
            .account
            .skip(id, advice![*reason, ". To read its folder all the same, give it as ", way]);
    }
}

/// Says so if the mail that the user gave `label` holds a junk folder, sent mail, drafts or trash.
pub(crate) fn warn_of_other_folders(batch: &mut Batch, source: &str, label: &Label) {
    let (paths, is_mailbox) = paths_of(&Vec::from_iter(&batch.homes));
    let is_other = |name: &&Label| match roles::of_folder(name.as_str()) {
        Some(Role::Junk) => label.meaning() != Some(Meaning::Spam),
        Some(Role::Inbox) => label.meaning() == Some(Meaning::Spam),
        role => role.is_some(),
    };
    let inside = paths.iter().filter(|_| is_mailbox).flat_map(|path| path.iter().skip(1));
    let others: BTreeSet<&str> =
        inside.chain(&batch.gmail_labels).filter(is_other).map(Label::as_str).collect();
    if !others.is_empty() {
        batch.account.warn(format!(
            "{source} holds mail in {}, which was labelled \"{label}\" too. To tell its folders apart, give the path alone",
            listed(others)
        ));
    }
}

/// The names on the way to each, and whether they are a mail program's folders. Elsewhere `trash`
/// may be a topic.
fn paths_of(homes: &[&Home]) -> (Vec<Vec<Label>>, bool) {
    let paths: Vec<Vec<Label>> = homes.iter().map(|home| names::of(home)).collect();
    let is_a_programs = |home: &&Home| {
        !matches!(home.kind, HomeKind::Folder | HomeKind::Table)
            || apple::mailbox_of(&home.path).is_some()
    };
    let is_inbox = |name: &Label| roles::of_folder(name.as_str()) == Some(Role::Inbox);
    if !homes.iter().any(is_a_programs) && !paths.iter().flatten().any(is_inbox) {
        return (paths, false);
    }
    (
        paths.into_iter().map(|path| path.into_iter().map(names::in_english).collect()).collect(),
        true,
    )
}

/// The Maildir that this is a folder of.
fn top_above(home: &Home) -> Option<&str> {
    let (top, name) = paths::split(paths::split(&home.path).0);
    (home.kind == HomeKind::Maildir && name.starts_with('.')).then_some(top)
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
    fn meaning(&self, path: &[Label]) -> Option<Meaning> {
        (0..path.len()).rev().find_map(|depth| {
            let (name, own) = (&path[depth], meaning(&path[depth])?);
            let below = self.below.get(&path[..=depth]).map_or(&[][..], Vec::as_slice);
            let is_label = match is_plain_label(name.as_str()) {
                // An inbox may well have the junk folder inside it.
                true if own == Meaning::Ham => true,
                true => below.is_empty() || depth >= self.shared && !below.contains(&Meaning::Ham),
                false => depth >= self.shared && below.iter().all(|&other| other == own),
            };
            is_label.then_some(own)
        })
    }

    fn has_spam_below(&self, path: &[Label]) -> bool {
        self.below.get(path).is_some_and(|below| below.contains(&Meaning::Spam))
    }

    /// Whoever put sent mail in a folder called `ham` meant it to be read.
    fn reason_to_leave_out(&self, path: &[Label]) -> Option<&'static str> {
        let names_corpus = |depth| depth < self.shared && self.below.contains_key(&path[..=depth]);
        (0..path.len()).filter(|&depth| !names_corpus(depth)).find_map(|depth| {
            names::reason_to_leave_out(&path[depth])
                .filter(|_| self.meaning(&path[..depth]).is_none())
        })
    }
}
