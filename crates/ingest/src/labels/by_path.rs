//! Labels from the names of a corpus's folders and files.

use std::collections::{BTreeSet, HashMap};

use spamlab_common::{Advice, advice};
use spamlab_corpus::{Label, Meaning, Message};

use super::names::{self, Names, is_structural, meaning};
use crate::batch::{Batch, Origin, OriginKind};
use crate::error::listed;
use crate::label_names::is_plain_label;

/// Labels the messages that have no label yet. With `only_spam_or_ham`, other names are not used.
/// `tree` holds the paths of all the origins that came without labels.
pub(super) fn label(batch: &mut Batch, tree: &Tree, only_spam_or_ham: bool) {
    let Batch { messages, origins, account, .. } = batch;
    let mut labels = BTreeSet::new();
    for origin in Vec::from_iter(without_labels(origins, messages)) {
        let path = Names::of(origin).all;
        // Half the tables on the web are called spam.csv, whatever they hold.
        if origin.kind == OriginKind::Table && path.len() <= tree.shared {
            continue;
        }
        let label = match tree.meaning(&path) {
            Some(meaning) => Label::new(meaning.as_str()),
            None if only_spam_or_ham || origin.kind == OriginKind::Table => continue,
            None => match path.iter().skip(tree.shared).rfind(|name| !is_structural(name)) {
                Some(topic) => topic.clone(),
                None => continue,
            },
        };
        account.guess(origin.kind.source_of_labels());
        messages[origin.messages.clone()].iter_mut().for_each(|m| m.label = Some(label.clone()));
        labels.insert(label);
    }

    let others = Vec::from_iter(labels.iter().filter(|label| label.meaning().is_none()));
    if !others.is_empty() && others.len() < labels.len() && labels.len() > 2 {
        account.warn(advice![
            listed(others.into_iter().map(Label::as_str)),
            " became labels of their own. To count one as ham, give it as ",
            Advice::labelled("ham", "PATH"),
        ]);
    }
}

pub(super) fn without_labels<'a>(
    origins: &'a [Origin],
    messages: &[Message],
) -> impl Iterator<Item = &'a Origin> {
    origins
        .iter()
        .filter(|origin| messages[origin.messages.clone()].iter().all(|one| one.label.is_none()))
}

pub(super) struct Tree<'a> {
    /// The length of the prefix that all paths share. It names the corpus, not a label.
    shared: usize,
    /// The meanings found below each folder.
    below: HashMap<&'a [Label], Vec<Meaning>>,
}

impl<'a> Tree<'a> {
    pub(super) fn new(paths: &'a [Names]) -> Tree<'a> {
        let mut below: HashMap<_, Vec<_>> = HashMap::new();
        for Names { all: path, .. } in paths {
            for (depth, meaning) in (0..path.len()).filter_map(|i| Some((i, meaning(&path[i])?))) {
                for end in 0..=depth {
                    let meanings = below.entry(&path[..end]).or_default();
                    if !meanings.contains(&meaning) {
                        meanings.push(meaning);
                    }
                }
            }
        }
        Tree { shared: names::shared(paths), below }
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
}
