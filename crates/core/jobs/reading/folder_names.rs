//! Hides the names of a mailbox's folders before any result is made, so that none can hold them.

use std::collections::{BTreeMap, BTreeSet};

use spamlab_corpus::Label;

use crate::{Messages, Options};

/// Each hidden label, and the one that stands for it.
pub(crate) type Aliases = BTreeMap<Label, Label>;

/// If the options ask for it. A folder has one number in all the `sides`, whose notes say which.
pub(crate) fn hide(sides: &mut [&mut Messages], options: &Options) -> Aliases {
    if !(options.redact && sides.iter().any(|side| side.origin.is_mailbox)) {
        return Aliases::new();
    }
    let labels = sides.iter().flat_map(|side| side.notes.readings[0].labels.keys());
    let names = BTreeSet::from_iter(labels.filter(|label| !label.is_spam_or_ham()).cloned());
    let alias = |(name, number): (Label, usize)| {
        let alias = Label::new(&format!("folder {number}"));
        let alias = name.meaning().into_iter().fold(alias, Label::that_means);
        (name, alias)
    };
    let aliases = Aliases::from_iter(names.into_iter().zip(1..).map(alias));
    for side in sides {
        for label in side.list.iter_mut().filter_map(|message| message.label.as_mut()) {
            *label = aliases.get(label).unwrap_or(label).clone();
        }
        aliases
            .iter()
            .for_each(|(name, alias)| side.notes.guess(format!("{name} is shown as {alias}")));
    }
    aliases
}
