//! The last stage: labels the messages that came without a label.

mod by_gmail;
pub(crate) mod by_index;
mod by_mailbox;
mod by_path;
mod folders;
mod names;
mod side_files;
pub(crate) mod strays;

pub(crate) use by_mailbox::warn_of_other_folders;

use itertools::Itertools;
use spamlab_common::{Advice, Setting, advice};
use spamlab_corpus::Label;

use self::by_path::Tree;
use self::names::Names;
use crate::batch::{MessageOrigin, OriginKind};
use crate::error::any_label;
use crate::{Batch, Error, Result, paths};

/// With `only_spam_or_ham`, the name of a folder or a mailbox is used only if it means spam or ham.
pub(crate) fn from_names(batch: &mut Batch, only_spam_or_ham: bool) {
    for origin in batch.origins.iter_mut().filter(|origin| origin.kind == OriginKind::Folder) {
        for message in origin.messages.iter_mut().filter(|message| message.label.is_none()) {
            message.label = label_in_name(paths::split(&message.id).1)
                .inspect(|_| batch.account.guess("labels from file names"));
        }
    }
    by_gmail::finish(batch, only_spam_or_ham);
    let paths =
        batch.origins.iter().filter(|origin| origin.has_no_labels()).map(Names::of).collect_vec();
    by_mailbox::label(batch, only_spam_or_ham);
    by_path::label(batch, &Tree::new(&paths), only_spam_or_ham);
}

/// Ling-Spam's label: `spmsga1.txt` is spam, and `3-1msg1.txt` is not.
fn label_in_name(name: &str) -> Option<Label> {
    let (before, after) = name.strip_suffix(".txt")?.split_once("msg")?;
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    if before == "sp" {
        return Some(Label::new("spam"));
    }
    let (volume, issue) = before.split_once('-')?;
    [volume, issue, after].into_iter().all(is_number).then(|| Label::new("ham"))
}

pub(crate) fn skip_unlabelled(batch: &mut Batch, place: &str) -> Result<()> {
    if !batch.origins.is_empty() && batch.origins.iter().all(MessageOrigin::has_no_labels) {
        let has_table = batch.origins.iter().any(|origin| origin.kind == OriginKind::Table);
        let remedy = if has_table {
            advice!["Name their column with ", Setting::LabelColumn]
        } else {
            advice!["Keep each label in a folder of its own"]
        };
        let example = Advice::labelled("spam", "Junk.mbox");
        let or_label = advice![", or give a label as ", any_label(), ", for example ", example];
        return Err(Error::new(place, advice!["no labels were found. ", remedy, or_label]));
    }
    for origin in &mut batch.origins {
        for message in origin.messages.extract_if(.., |message| message.label.is_none()) {
            batch.account.skip(message.id, advice!["it has no label. Give one as ", any_label()]);
        }
    }
    Ok(())
}
