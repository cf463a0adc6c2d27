//! Labels from the names of a corpus's folders and files.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;
use spamlab_common::{Advice, advice};
use spamlab_corpus::{Label, Meaning};

use super::names::{self, Names, is_structural, meaning};
use crate::Batch;
use crate::batch::OriginKind;
use crate::error::listed;
use crate::label_names::is_plain_label;

/// Labels the messages that have no label yet. With `only_spam_or_ham`, other names are not used.
/// `tree` holds the paths of all the origins that came without labels.
pub(super) fn label(batch: &mut Batch, tree: &Tree, only_spam_or_ham: bool) {
    let mut labels = BTreeSet::new();
    for origin in batch.origins.iter_mut().filter(|origin| origin.has_no_labels()) {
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
        batch.account.guess(origin.kind.source_of_labels());
        origin.set_label(&label);
        labels.insert(label);
    }

    let others = labels.iter().filter(|label| label.meaning().is_none()).collect_vec();
    if !others.is_empty() && others.len() < labels.len() && labels.len() > 2 {
        batch.account.warn(advice![
            listed(others),
            " became labels of their own. To count one as ham, give it as ",
            Advice::labelled("ham", "PATH"),
        ]);
    }
}

pub(super) struct Tree<'a> {
    /// The length of the prefix that all paths share. It names the corpus, not a label.
    shared: usize,
    /// Each folder, with each meaning that is found below it.
    below: HashSet<(&'a [Label], Meaning)>,
}

impl<'a> Tree<'a> {
    pub(super) fn new(paths: &'a [Names]) -> Tree<'a> {
        let mut below = HashSet::new();
        for Names { all: path, .. } in paths {
            for (depth, name) in path.iter().enumerate() {
                if let Some(meaning) = meaning(name) {
                    below.extend((0..=depth).map(|end| (&path[..end], meaning)));
                }
            }
        }
        Tree { shared: names::shared(paths), below }
    }

    /// The meaning of the nearest folder that is a label. One called `enron-spam` is not: it
    /// holds ham too.
    fn meaning(&self, path: &[Label]) -> Option<Meaning> {
        (0..path.len()).rev().find_map(|depth| {
            let meaning = meaning(&path[depth])?;
            let holds = |meaning| self.below.contains(&(&path[..=depth], meaning));
            let is_plain = is_plain_label(path[depth].as_str());
            let is_shared = depth < self.shared;
            let is_label = match meaning {
                // An inbox may well have the junk folder inside it.
                Meaning::Ham => is_plain || !is_shared && !holds(Meaning::Spam),
                Meaning::Spam => {
                    !holds(Meaning::Ham) && (!is_shared || is_plain && !holds(Meaning::Spam))
                }
            };
            is_label.then_some(meaning)
        })
    }
}
