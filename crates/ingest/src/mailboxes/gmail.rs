//! Google's Takeout puts all mail in one mbox, and each mail's labels in a header near its top.

use spamlab_corpus::Label;

use super::roles::{self, FolderRole};

pub(crate) const HEADER: &str = "x-gmail-labels";

/// A sender can add that header too, but not at the top.
pub(crate) fn is_exported(mail: &[u8]) -> bool {
    mail.starts_with(b"X-GM-THRID:") || mail.starts_with(b"X-Gmail-Labels:")
}

/// `header` must be decoded already. A label with a comma in it is in quotes.
pub(crate) fn labels(header: &str) -> Vec<Label> {
    let pieces = header.split('"').zip([false, true].into_iter().cycle());
    let names = pieces.flat_map(|(piece, quoted)| piece.split(move |c| c == ',' && !quoted));
    names.map(Label::new).filter(|label| !label.as_str().is_empty()).collect()
}

/// Spam overrides every other label, and a reply is sent mail even if it also shows in the inbox.
pub(crate) fn role(labels: &[Label]) -> Option<FolderRole> {
    let with =
        |wanted: FolderRole| labels.iter().find(|label| roles::of(label.as_str()) == Some(wanted));
    let received = with(FolderRole::Inbox).or(with(FolderRole::Archive));
    let role = |label: &Label| match (label.as_str(), roles::of(label.as_str())) {
        // These are not Google's names, so they are the user's own.
        ("bulk" | "deleted" | "templates", _) => None,
        // Google's labels are all in one language, so one in another language is the user's.
        (_, Some(FolderRole::LeftOut(_)))
            if received.is_some_and(|known| roles::differ_in_language(known, label)) =>
        {
            None
        }
        (_, role) => role,
    };
    let first = labels.iter().filter_map(role).min_by_key(|role| match role {
        FolderRole::Junk => 0,
        FolderRole::LeftOut(_) => 1,
        FolderRole::Inbox => 2,
        FolderRole::Archive => 3,
    });
    let may_be_spam = labels.iter().any(Label::means_spam);
    match first {
        None | Some(FolderRole::Archive) if may_be_spam => Some(FolderRole::LeftOut(
            "a label of your own says that it may be spam. Move it to Spam or to the inbox",
        )),
        first => first,
    }
}

pub(super) fn is_support_file(path: &str) -> bool {
    path.ends_with("Takeout/archive_browser.html")
        || path.contains("Takeout/") && path.ends_with(".json")
        || path.contains("/User Settings/")
}
