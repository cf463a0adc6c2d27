//! What each folder of a mailbox is for, by its name and its place among the others.

use std::collections::HashSet;

use itertools::Itertools;
use spamlab_corpus::{Label, Meaning};

use super::names::{self, Names, is_gmails_parent};
use crate::batch::{MessageOrigin, OriginKind};
use crate::label_names::{is_plain_label, words};
use crate::mailboxes::apple;
use crate::mailboxes::roles::{self, FolderRole};

#[derive(Clone, PartialEq)]
pub(super) enum Folder {
    Known(FolderRole),
    /// Its name or its parent's is a label, as in a corpus: `easy_ham.mbox`, `spam/2002.mbox`.
    Labelled(Meaning),
    /// One that the user made, and its name.
    Other(Label),
}

impl Folder {
    pub(super) fn meaning(&self) -> Option<Meaning> {
        match self {
            Folder::Known(FolderRole::Inbox | FolderRole::Archive) => Some(Meaning::Ham),
            Folder::Known(FolderRole::Junk) => Some(Meaning::Spam),
            Folder::Labelled(meaning) => Some(*meaning),
            Folder::Known(FolderRole::LeftOut(_)) | Folder::Other(_) => None,
        }
    }
}

/// The kind of folder that each origin is, or `None` if it is not part of a mailbox.
pub(super) fn of(origins: &[MessageOrigin]) -> Vec<Option<Folder>> {
    let paths = origins.iter().map(Names::of).collect_vec();
    // Folders of single mails are a corpus, in which `trash` may be a topic, unless one is an inbox.
    let has_inbox_of_files = origins.iter().zip(&paths).any(|(origin, names)| {
        origin.kind == OriginKind::Folder && names.role() == Some(FolderRole::Inbox)
    });
    let is_in_mailbox = |origin: &MessageOrigin| match origin.kind {
        OriginKind::Maildir | OriginKind::Mbox | OriginKind::Gmail => true,
        OriginKind::Folder => has_inbox_of_files || apple::mailbox_of(&origin.path).is_some(),
        OriginKind::Lines | OriginKind::Table => false,
    };
    let layout = MailboxLayout::new(origins, &paths);
    let folder = |(origin, names)| is_in_mailbox(origin).then(|| layout.folder(origin, names));
    origins.iter().zip(&paths).map(folder).collect()
}

/// The folder structure of a source. Each folder is identified by the names in its path.
struct MailboxLayout<'a> {
    /// The length of the prefix that all paths share. Its first name is arbitrary: it is the folder
    /// that the user gave.
    shared: usize,
    with_mail: HashSet<&'a [Label]>,
    /// The root folder of each mail account: the parent of an inbox, or the top of a Maildir.
    accounts: HashSet<&'a [Label]>,
    /// The top folder of each Maildir, which is its inbox whatever its name.
    tops: HashSet<&'a [Label]>,
}

impl<'a> MailboxLayout<'a> {
    fn new(origins: &[MessageOrigin], paths: &'a [Names]) -> MailboxLayout<'a> {
        let parent = |names: &'a Names| Some(&names.all[..names.own()?]);
        let inboxes = paths.iter().filter(|names| names.role() == Some(FolderRole::Inbox));
        let mut accounts: HashSet<_> = inboxes.filter_map(parent).collect();

        let maildirs =
            origins.iter().zip(paths).filter(|(origin, _)| origin.kind == OriginKind::Maildir);
        let top_above = |(_, names): (_, &'a Names)| {
            let dotted = names.all.get(..names.first_mail_folder);
            dotted.or_else(|| parent(names).filter(|_| names.role() == Some(FolderRole::Junk)))
        };
        let mut tops = HashSet::new();
        for top in maildirs.filter_map(top_above).sorted_by_key(|top| top.len()) {
            if !top.is_empty() && !is_in_account(&accounts, top) {
                accounts.insert(top);
                tops.insert(top);
            }
        }
        let with_mail = paths.iter().map(|names| &names.all[..]).collect();
        MailboxLayout { shared: names::shared(paths), with_mail, accounts, tops }
    }

    fn folder(&self, origin: &MessageOrigin, names: &Names) -> Folder {
        let all = &names.all[..];
        if origin.kind == OriginKind::Maildir && self.tops.contains(all) {
            return Folder::Known(FolderRole::Inbox);
        }
        let Some(own) = names.own() else { return Folder::Other(Label::new("")) };
        let below_shared = self.shared.min(own)..=own;
        // Whoever put sent mail in a folder called `ham` meant it to be read.
        let is_mail_folder = |depth: usize| {
            depth >= names.first_mail_folder || self.with_mail.contains(&all[..=depth])
        };
        let mut holders = below_shared.clone().filter(|&depth| !is_mail_folder(depth));
        let given = holders.find_map(|depth| label_in(&all[depth]));
        let mut roles = below_shared.filter_map(|depth| roles::of_folder(&all[depth]));
        let left_out = roles.find(|role| matches!(role, FolderRole::LeftOut(_)));

        let folder = match (names.role(), label_in(&all[own])) {
            _ if let Some(role) = left_out
                && given.is_none() =>
            {
                Folder::Known(role)
            }
            (Some(role @ (FolderRole::Inbox | FolderRole::Junk)), _) => Folder::Known(role),
            (_, named) if let Some(meaning) = named.or(given) => Folder::Labelled(meaning),
            (Some(role), _) => Folder::Known(role),
            (None, _) => Folder::Other(all[own].clone()),
        };
        let is_spam = folder.meaning() == Some(Meaning::Spam);
        if is_spam && given.is_none() && self.is_in_users_folder(names, own) {
            return Folder::Other(all[own].clone());
        }
        folder
    }

    /// `Lists/spam` holds mail about spam, where `Inbox/Spam` and `[Gmail]/Spam` hold spam.
    fn is_in_users_folder(&self, names: &Names, own: usize) -> bool {
        let Some(depth) = own.checked_sub(1) else { return false };
        let parent = &names.all[depth];
        (depth >= names.first_mail_folder || is_in_account(&self.accounts, &names.all[..own]))
            && !self.accounts.contains(&names.all[..own])
            && roles::of_folder(parent).is_none()
            && !is_gmails_parent(parent)
            && words(parent).next().is_some()
    }
}

/// Whether `folder` is below an account's root. Separate sources never share an account.
fn is_in_account(accounts: &HashSet<&[Label]>, folder: &[Label]) -> bool {
    (1..folder.len()).any(|end| accounts.contains(&folder[..end]))
}

/// `spam_2` and `not spam` are labels. `Spam reports`, `Ham radio` and `Fraud` are topics.
fn label_in(name: &Label) -> Option<Meaning> {
    let says_so = ["spam", "ham", "junk"].iter().any(|word| name.as_str().contains(word));
    name.meaning().filter(|_| says_so && is_plain_label(name.as_str()))
}
