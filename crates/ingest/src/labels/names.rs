//! The names in the path of a folder or a mailbox, and what each means.

use spamlab_corpus::{Label, Meaning};

use crate::batch::{MessageOrigin, OriginKind};
use crate::label_names::words;
use crate::mailboxes::roles::{self, FolderRole};
use crate::mailboxes::{apple, imap};
use crate::paths::{self, is_in};
use crate::table::without_extensions;

/// The names in a path, outermost first, decoded and without extensions.
pub(super) struct Names {
    pub all: Vec<Label>,
    /// The names from this position on are certainly a mail program's folders, and not ordinary
    /// directories.
    pub first_mail_folder: usize,
}

impl Names {
    pub(super) fn of(origin: &MessageOrigin) -> Names {
        let path = match origin.kind {
            OriginKind::Maildir => paths::split(&origin.path).0,
            _ => apple::mailbox_of(&origin.path).unwrap_or(&origin.path),
        };
        // Apple Mail exports each folder as NAME.mbox/mbox.
        let path = path.strip_suffix("/mbox").unwrap_or(path);
        let mut all = Vec::new();
        let mut first_mail_folder = usize::MAX;
        for component in path.split('/') {
            let name = without_extensions(component);
            // A Maildir's folder Inbox/Junk is `.Inbox.Junk`, or with mbsync `Inbox.Junk`.
            let is_dotted = name.split_once('.').is_some_and(|(top, _)| {
                let top = Label::new(top);
                top.as_str().is_empty()
                    || roles::of_folder(&top) == Some(FolderRole::Inbox)
                    || is_gmails_parent(&top)
            });
            if is_dotted || component.ends_with(".sbd") || component.ends_with(".mbox") {
                first_mail_folder = first_mail_folder.min(all.len());
            }
            let nested = name.split(|c| c == '.' && is_dotted).filter(|name| !name.is_empty());
            all.extend(nested.map(imap::label));
        }
        Names { all, first_mail_folder }
    }

    /// The position of the name that says what a mail folder is for: `Archive` in `Archive/2024`.
    /// `inbox/train` may be a part of a corpus, but in a mail program `Inbox/Train` is another folder.
    pub(super) fn own(&self) -> Option<usize> {
        (0..self.all.len()).rfind(|&depth| {
            let name = &self.all[depth];
            words(name).next().is_some()
                && (depth >= self.first_mail_folder || !is_structural(name))
        })
    }

    pub(super) fn role(&self) -> Option<FolderRole> {
        roles::of_folder(&self.all[self.own()?])
    }
}

/// The length of the prefix that all paths share. It names the corpus, not a label.
pub(super) fn shared(paths: &[Names]) -> usize {
    let in_common =
        |path: &Names| path.all.iter().zip(&paths[0].all).take_while(|(a, b)| a == b).count();
    paths.iter().map(in_common).min().unwrap_or(0)
}

/// Over IMAP, Gmail's own folders are inside this one.
pub(super) fn is_gmails_parent(name: &Label) -> bool {
    matches!(name.as_str(), "[gmail]" | "[google mail]")
}

/// As `Label::meaning`, but a name such as "All mail including spam" means nothing.
pub(super) fn meaning(name: &Label) -> Option<Meaning> {
    name.meaning().filter(|_| !words(name).any(|word| ["including", "and", "or"].contains(&word)))
}

/// A name that divides a corpus without saying what is in it: `train`, `part3`, `2002`, a UUID.
pub(super) fn is_structural(name: &Label) -> bool {
    const PARTS: &str = "train training test testing val valid validation dev part fold batch data mbox messages new";
    let text = name.as_str();
    let is_small_number = text.len() <= 2 && words(name).next().is_none();
    let is_uuid = text.len() == 36 && text.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
    is_uuid || !is_small_number && words(name).all(|word| is_in(PARTS, word))
}
