//! Labels a mailbox that has a junk folder as ham and spam, and keeps one copy of each mail.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use spamlab_common::{Advice, advice};
use spamlab_corpus::figures::several;
use spamlab_corpus::{Label, Meaning, Message};

use super::folders::{self, Folder};
use super::names::Names;
use crate::batch::OriginKind;
use crate::error::{any_label, listed, quoted};
use crate::label_names::is_plain_label;
use crate::mailboxes::imap;
use crate::mailboxes::roles::{self, FolderRole};
use crate::{Batch, paths};

/// When one mail is in several folders, the copy with the first of these is the one that counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Spam,
    /// Gmail's "All Mail" holds sent mail too, and Thunderbird leaves deleted mail in the inbox.
    NotReceived,
    Ham,
    /// A folder such as "Old spam".
    PerhapsSpam,
    Archive,
    Other,
}

/// Labels the mail of mailboxes, and leaves out what is neither ham nor spam. With
/// `only_spam_or_ham` nothing is left out, since the caller also wants unlabelled messages.
pub(super) fn label(batch: &mut Batch, only_spam_or_ham: bool) {
    let folders = folders::of(&batch.origins);
    mark_private(batch, &folders);
    if folders.iter().all(Option::is_none) {
        return;
    }
    // In a corpus such as `ham.mbox` and `spam.mbox`, repeats are for the audit to find.
    let is_corpus = !has_inbox(&folders) && folders.contains(&Some(Folder::Labelled(Meaning::Ham)));
    let repeats =
        if is_corpus || only_spam_or_ham { HashMap::new() } else { repeats(batch, &folders) };
    for (origin, folder) in batch.origins.iter_mut().zip(&folders) {
        let Some(meaning) = folder.as_ref().and_then(Folder::meaning) else { continue };
        // A label from the user or Gmail overrides the folder.
        for message in origin.messages.iter_mut().filter(|message| message.label.is_none()) {
            message.label = Some(Label::new(meaning.as_str()));
            batch.account.guess(origin.kind.source_of_labels());
        }
    }
    if !only_spam_or_ham {
        leave_out(batch, &folders, &repeats);
    }
}

/// Marks the mail of mailboxes, and loose mails that a mail program saved: raw mail in a folder such
/// as `Archive`, and `.eml` files. Those are public if an index or a folder such as `ham`, `phishing`
/// or `1` labels them, as in a corpus.
fn mark_private(batch: &mut Batch, folders: &[Option<Folder>]) {
    for (origin, folder) in batch.origins.iter_mut().zip(folders) {
        let names = Names::of(origin);
        let name = names.own().map(|depth| &names.all[depth]);
        let has_role =
            names.role().is_some() && name.is_some_and(|name| !name.as_str().starts_with("spam"));
        let is_labelled = batch.has_index
            || name.and_then(Label::meaning).is_some()
            || names.all.last().is_some_and(|name| matches!(name.as_str(), "0" | "1"));
        for message in &mut origin.messages {
            let is_saved =
                || has_role || !is_labelled && paths::extension(&message.id).starts_with("eml");
            let is_loose_mail = origin.kind == OriginKind::Folder && message.sender.is_some();
            message.is_from_mailbox |= folder.is_some() || is_loose_mail && is_saved();
        }
    }
}

fn has_inbox(folders: &[Option<Folder>]) -> bool {
    folders
        .iter()
        .flatten()
        .any(|folder| matches!(folder, Folder::Known(FolderRole::Inbox | FolderRole::Archive)))
}

/// An empty junk folder shows up only among the paths that were skipped or ignored.
fn has_junk(batch: &Batch) -> bool {
    let is_junk = |name: &str| roles::of_folder(&imap::label(name)) == Some(FolderRole::Junk);
    let mut unread = batch.account.ignored.iter().chain(&batch.account.skipped);
    batch.messages().flat_map(|message| &message.label).any(Label::means_spam)
        || unread.any(|skip| skip.place.split(['/', '.', ':']).skip(1).any(is_junk))
}

fn precedence(folder: &Folder, message: &Message) -> Precedence {
    match (&message.label, folder) {
        (Some(given), _) if given.means_spam() => Precedence::Spam,
        (Some(_), _) => Precedence::Ham,
        (_, Folder::Known(FolderRole::LeftOut(_))) => Precedence::NotReceived,
        (_, Folder::Known(FolderRole::Archive)) => Precedence::Archive,
        (_, Folder::Other(name)) if name.means_spam() => Precedence::PerhapsSpam,
        (_, Folder::Other(_)) => Precedence::Other,
        _ if folder.meaning() == Some(Meaning::Spam) => Precedence::Spam,
        _ => Precedence::Ham,
    }
}

/// The position of each message that is a copy of one that counts, and the id of that one. Two mails
/// are the same if their `Message-ID`, sender, date and text are.
fn repeats(batch: &mut Batch, folders: &[Option<Folder>]) -> HashMap<usize, String> {
    let message_ids: HashMap<_, _> =
        batch.message_ids.iter().map(|(id, header)| (id, header)).collect();
    let mut mails = Vec::new();
    let mut positions = 0..;
    for (origin, folder) in batch.origins.iter().zip(folders) {
        for (message, position) in origin.messages.iter().zip(&mut positions) {
            if let Some(folder) = folder {
                mails.push((precedence(folder, message), position, message, &origin.path));
            }
        }
    }
    mails.sort_by_key(|&(precedence, ..)| precedence);

    let mut first = HashMap::new();
    let mut repeats = HashMap::new();
    let mut contradicted = BTreeSet::new();
    for (precedence, position, Message { id, sender, date, text, .. }, path) in mails {
        // Spammers reuse a Message-ID, so that alone does not identify a mail.
        let message_id = message_ids.get(id);
        let (kept, kept_id, kept_in, kept_as) = *first
            .entry((message_id, sender, date, text))
            .or_insert((position, id, path, precedence));
        if kept != position && (message_id.is_some() || kept_in != path) {
            repeats.insert(position, kept_id.clone());
            if (kept_as, precedence) == (Precedence::Spam, Precedence::Ham) {
                contradicted.insert(kept);
            }
        }
    }
    // Under IMAP, Thunderbird keeps a moved mail in its old file too, with no flag to say which is old.
    if !contradicted.is_empty() {
        batch.account.warn(format!(
            "found {} in both junk and the inbox, and counted each as spam. If you moved mail out of \
             junk, compact your folders in the mail program first",
            several(contradicted.len(), "mail")
        ));
    }
    repeats
}

/// Leaves out `repeats`, sent mail, drafts and trash. The user's own folders are left out too if
/// there is a junk folder. Otherwise their names become the labels.
fn leave_out(batch: &mut Batch, folders: &[Option<Folder>], repeats: &HashMap<usize, String>) {
    let has_inbox = has_inbox(folders);
    let has_junk = has_junk(batch);
    let account = &mut batch.account;
    let mut left_out = Vec::new();
    let mut topics = BTreeSet::new();
    let mut originals = (0..).map(|position| repeats.get(&position));
    for (origin, folder) in batch.origins.iter_mut().zip(folders) {
        origin.messages.retain_mut(|message| {
            let original = originals.next().flatten();
            let reason = match folder {
                _ if let Some(original) = original => {
                    format!("it is the same mail as {original}").into()
                }
                _ if message.label.is_some() => return true,
                Some(Folder::Known(FolderRole::LeftOut(why))) => {
                    advice![*why, ". To read its folder all the same, give it as ", any_label()]
                }
                Some(Folder::Other(name)) if has_inbox && has_junk => {
                    left_out.push(name);
                    let name = quoted(name.as_str());
                    let cause = format!("its folder {name} is not the inbox, the archive or junk");
                    advice![cause, ". To read it, add it as ", any_label()]
                }
                Some(Folder::Other(name)) if has_inbox && !name.as_str().is_empty() => {
                    let plain = name.meaning().filter(|_| is_plain_label(name.as_str()));
                    account.guess(origin.kind.source_of_labels());
                    topics.extend(plain.is_none().then_some(name));
                    message.label =
                        Some(plain.map_or(name.clone(), |meaning| Label::new(meaning.as_str())));
                    return true;
                }
                // Without an inbox it is a corpus that is kept in mboxes, and is labelled as one.
                _ => return true,
            };
            account.skip(&message.id, reason);
            false
        });
    }
    if !left_out.is_empty() {
        account.warn(advice![
            format!(
                "left out {} in folders other than the inbox, the archive and junk: {}. To read one, add ",
                several(left_out.len(), "message"),
                listed(left_out.iter().sorted().dedup())
            ),
            Advice::labelled("ham", "PATH"),
            " or ",
            Advice::labelled("spam", "PATH"),
        ]);
    }
    if !topics.is_empty() {
        account.warn(advice![
            format!("no junk folder was found, so each folder is a label: {}. ", listed(topics)),
            "If one holds the junk, add it as ",
            Advice::labelled("spam", "PATH"),
        ]);
    }
    batch.regroup();
}

/// Warns if a source that the user gave `label` holds folders of another kind: junk, sent mail,
/// drafts or trash.
pub(crate) fn warn_of_other_folders(batch: &mut Batch, source: &str, label: &Label) {
    let is_other = |name: &Label| match roles::of_folder(name) {
        Some(FolderRole::Junk) => !label.means_spam(),
        Some(FolderRole::Inbox | FolderRole::Archive) => label.means_spam(),
        role => role.is_some(),
    };
    let origins = batch.origins.iter().zip(folders::of(&batch.origins));
    let inside = origins
        .filter(|(_, folder)| folder.is_some())
        .flat_map(|(origin, _)| Names::of(origin).all.into_iter().skip(1));
    let others: BTreeSet<Label> =
        inside.chain(batch.gmail_labels.iter().cloned()).filter(is_other).collect();
    if !others.is_empty() {
        batch.account.warn(format!(
            "{source} holds mail in {}, which was labelled \"{label}\" too. To tell its folders apart, give the path without a label",
            listed(others)
        ));
    }
}
