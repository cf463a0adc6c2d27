//! Google's Takeout puts all mail in one mbox, and each mail's labels in a header near its top.

use spamlab_corpus::Label;

use super::roles::{self, Role};

pub(crate) const HEADER: &str = "x-gmail-labels";

/// A sender can add that header too, but not at the top.
pub(crate) fn is_exported(mail: &[u8]) -> bool {
    mail.starts_with(b"X-GM-THRID:") || mail.starts_with(b"X-Gmail-Labels:")
}

/// `header` is decoded. A label with a comma in it is in quotes.
pub(crate) fn labels(header: &str) -> Vec<Label> {
    let pieces = header.split('"').zip([false, true].into_iter().cycle());
    let names = pieces.flat_map(|(piece, quoted)| piece.split(move |c| c == ',' && !quoted));
    names.map(Label::new).filter(|label| !label.as_str().is_empty()).collect()
}

/// Spam is spam wherever else it is, and a reply is sent mail even where it shows in the inbox.
pub(crate) fn role(labels: &[Label]) -> Option<Role> {
    let role = |label: &Label| match label.as_str() {
        "archived" => Some(Role::Inbox),
        // These are not Google's names, so they are the user's own.
        "bulk" | "deleted" | "templates" => None,
        name => roles::of(name),
    };
    labels.iter().filter_map(role).min_by_key(|role| match role {
        Role::Junk => 0,
        Role::LeftOut(_) => 1,
        Role::Inbox => 2,
    })
}

pub(super) fn is_own_file(path: &str) -> bool {
    path.ends_with("Takeout/archive_browser.html")
        || path.contains("Takeout/") && path.ends_with(".json")
        || path.contains("/User Settings/")
}
