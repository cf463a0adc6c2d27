//! Labels a mailbox that has a junk folder as ham and spam, and keeps one copy of each mail.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use spamlab_common::{Advice, advice};
use spamlab_corpus::figures::several;
use spamlab_corpus::{Label, Meaning, Message};

use super::folders::{self, Folder};
use super::names::Names;
use crate::batch::{Batch, Origin, OriginKind};
use crate::error::{any_label, listed, quoted};
use crate::label_names::is_plain_label;
use crate::mailboxes::imap;
use crate::mailboxes::roles::{self, Role};
use crate::{Account, paths};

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
    // Each message's origin and precedence. A label from the user or Gmail overrides the folder.
    let mut places = Vec::new();
    for (origin, folder) in batch.origins.iter().zip(&folders) {
        for message in &mut batch.messages[origin.messages.clone()] {
            places.push(folder.as_ref().map(|folder| (origin, precedence(folder, message))));
            if let (None, Some(meaning)) = (&message.label, folder.as_ref().and_then(meaning)) {
                message.label = Some(Label::new(meaning.as_str()));
                batch.account.guess(origin.kind.source_of_labels());
            }
        }
    }
    if only_spam_or_ham {
        return;
    }
    // In a corpus such as `ham.mbox` and `spam.mbox`, repeats are for the audit to find.
    let is_corpus = !has_inbox(&folders) && folders.contains(&Some(Folder::Labelled(Meaning::Ham)));
    let mut reasons = if is_corpus { vec![None; places.len()] } else { repeats(batch, &places) };
    decide_other_folders(batch, &folders, &mut reasons);
    let mut reasons = reasons.into_iter();
    for (id, reason) in batch.remove(|_, _| reasons.next()?) {
        batch.account.skip(id, reason);
    }
}

/// Marks the mail of mailboxes, and loose mails that a mail program saved: raw mail in a folder such
/// as `Archive`, and `.eml` files. Those are public if an index or a folder such as `ham`, `phishing`
/// or `1` labels them, as in a corpus.
fn mark_private(batch: &mut Batch, folders: &[Option<Folder>]) {
    for (origin, folder) in batch.origins.iter().zip(folders) {
        let names = Names::of(origin);
        let own = names.own().map(|depth| &names.all[depth]);
        let has_role =
            names.role().is_some() && own.is_some_and(|name| !name.as_str().starts_with("spam"));
        let is_labelled = batch.has_index
            || own.is_some_and(|name| name.meaning().is_some())
            || names.all.last().is_some_and(|name| matches!(name.as_str(), "0" | "1"));
        for message in &mut batch.messages[origin.messages.clone()] {
            let is_saved =
                || has_role || !is_labelled && paths::extension(&message.id).starts_with("eml");
            let is_loose_mail = origin.kind == OriginKind::Folder && message.sender.is_some();
            message.is_from_mailbox |= folder.is_some() || is_loose_mail && is_saved();
        }
    }
}

fn has_inbox(folders: &[Option<Folder>]) -> bool {
    folders.iter().flatten().any(|own| matches!(own, Folder::Known(Role::Inbox | Role::Archive)))
}

/// An empty junk folder shows up only among the paths that were skipped or ignored.
fn has_junk(messages: &[Message], account: &Account) -> bool {
    let is_junk = |name: &str| roles::of_folder(&imap::label(name)) == Some(Role::Junk);
    let mut unread = account.ignored.iter().chain(&account.skipped);
    messages.iter().any(|one| one.label.as_ref().and_then(Label::meaning) == Some(Meaning::Spam))
        || unread.any(|one| one.place.split(['/', '.', ':']).skip(1).any(is_junk))
}

fn meaning(folder: &Folder) -> Option<Meaning> {
    match folder {
        Folder::Known(Role::Inbox | Role::Archive) => Some(Meaning::Ham),
        Folder::Known(Role::Junk) => Some(Meaning::Spam),
        Folder::Labelled(meaning) => Some(*meaning),
        Folder::Known(Role::LeftOut(_)) | Folder::Other(_) => None,
    }
}

fn precedence(folder: &Folder, message: &Message) -> Precedence {
    let is_spam = |label: &Label| label.meaning() == Some(Meaning::Spam);
    match (&message.label, folder) {
        (Some(given), _) if is_spam(given) => Precedence::Spam,
        (Some(_), _) => Precedence::Ham,
        (_, Folder::Known(Role::LeftOut(_))) => Precedence::NotReceived,
        (_, Folder::Known(Role::Archive)) => Precedence::Archive,
        (_, Folder::Other(name)) if is_spam(name) => Precedence::PerhapsSpam,
        (_, Folder::Other(_)) => Precedence::Other,
        _ if meaning(folder) == Some(Meaning::Spam) => Precedence::Spam,
        _ => Precedence::Ham,
    }
}

/// For each message, the reason to leave it out if it is a copy of one that counts.
fn repeats(batch: &Batch, places: &[Option<(&Origin, Precedence)>]) -> Vec<Option<Advice>> {
    let message_ids: HashMap<&String, &Vec<u8>> =
        batch.message_ids.iter().map(|(id, header)| (id, header)).collect();
    let mut rows: Vec<(Precedence, usize, &Origin)> = (places.iter().enumerate())
        .filter_map(|(row, place)| place.map(|(origin, precedence)| (precedence, row, origin)))
        .collect();
    rows.sort_by_key(|&(precedence, row, _)| (precedence, row));

    let (mut first, mut reasons) = (HashMap::new(), vec![None; places.len()]);
    for (_, row, origin) in rows {
        // Spammers reuse a Message-ID, so that alone does not identify a mail.
        let Message { id, sender, date, text, .. } = &batch.messages[row];
        let message_id = message_ids.get(id);
        let &mut (kept, kept_in) =
            first.entry((message_id, sender, date, text)).or_insert((row, origin));
        if kept != row && (message_id.is_some() || kept_in.path != origin.path) {
            reasons[row] =
                Some(format!("it is the same mail as {}", batch.messages[kept].id).into());
        }
    }
    reasons
}

/// Leaves out sent mail, drafts and trash. The user's own folders are left out too if there is a
/// junk folder. Otherwise their names become the labels.
fn decide_other_folders(
    batch: &mut Batch,
    folders: &[Option<Folder>],
    reasons: &mut [Option<Advice>],
) {
    let Batch { messages, origins, account, .. } = batch;
    let in_mailbox =
        || origins.iter().zip(folders).filter_map(|(origin, own)| Some((origin, own.as_ref()?)));
    let (has_inbox, has_junk) = (has_inbox(folders), has_junk(messages, account));

    let (mut left_out, mut topics) = (BTreeMap::<&str, usize>::new(), BTreeSet::new());
    for (origin, folder) in in_mailbox() {
        for row in origin.messages.clone() {
            let (label @ None, reason @ None) = (&mut messages[row].label, &mut reasons[row])
            else {
                continue;
            };
            match folder {
                Folder::Known(Role::LeftOut(why)) => {
                    let remedy = ". To read its folder all the same, give it as ";
                    *reason = Some(advice![*why, remedy, any_label()]);
                }
                Folder::Other(name) if has_inbox && has_junk => {
                    *left_out.entry(name.as_str()).or_default() += 1;
                    let name = quoted(name.as_str());
                    let cause = format!("its folder {name} is not the inbox, the archive or junk");
                    *reason = Some(advice![cause, ". To read it, add it as ", any_label()]);
                }
                Folder::Other(name) if has_inbox && !name.as_str().is_empty() => {
                    let plain = name.meaning().filter(|_| is_plain_label(name.as_str()));
                    account.guess(origin.kind.source_of_labels());
                    topics.extend(plain.is_none().then(|| name.as_str()));
                    *label =
                        Some(plain.map_or(name.clone(), |meaning| Label::new(meaning.as_str())));
                }
                // Without an inbox it is a corpus that is kept in mboxes, and is labelled as one.
                _ => {}
            }
        }
    }
    if !left_out.is_empty() {
        account.warn(advice![
            format!(
                "left out {} in folders other than the inbox, the archive and junk: {}. To read one, add ",
                several(left_out.values().sum::<usize>(), "message"),
                listed(left_out.into_keys())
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
}

/// Warns if a source that the user gave `label` holds folders of another kind: junk, sent mail,
/// drafts or trash.
pub(crate) fn warn_of_other_folders(batch: &mut Batch, source: &str, label: &Label) {
    let is_other = |name: &Label| match roles::of_folder(name) {
        Some(Role::Junk) => label.meaning() != Some(Meaning::Spam),
        Some(Role::Inbox | Role::Archive) => label.meaning() == Some(Meaning::Spam),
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
            listed(others.iter().map(Label::as_str))
        ));
    }
}
