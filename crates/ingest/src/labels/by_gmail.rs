//! A Gmail export's mail that is in none of the folders that we know.

use spamlab_corpus::Label;

use crate::batch::{Batch, HomeKind};
use crate::error::listed;
use crate::mailboxes::gmail;
use crate::mailboxes::roles::Role;

/// In English every one of Google's labels is known, so the rest is archived mail. In another
/// language it may be spam or sent mail, and keeps its first label.
pub(super) fn finish(batch: &mut Batch, only_plain: bool) {
    let Batch { messages, homes, account, gmail_labels: all, .. } = batch;
    if all.is_empty() {
        return;
    }
    let is_english = ["inbox", "spam"].iter().all(|name| all.contains(&Label::new(name)));
    let mut has_others = false;
    for home in homes.iter().filter(|home| home.kind == HomeKind::Gmail) {
        account.guess("labels from X-Gmail-Labels");
        for message in &mut messages[home.messages.clone()] {
            let is_known =
                message.label.as_ref().is_some_and(|own| matches!(own.as_str(), "ham" | "spam"));
            if !is_known && is_english && !only_plain {
                message.label = Some(Label::new("ham"));
            }
            has_others |= !is_known && !is_english;
        }
    }
    let has_spam = gmail::role(&Vec::from_iter(all.iter().cloned())) == Some(Role::Junk);
    if !only_plain && (has_others || !has_spam) {
        account.warn(format!(
            "{}The export's labels are {}. Mail that is not plainly in the inbox or in spam keeps its first label",
            if has_spam { "" } else { "no Gmail label is known to mean spam. " },
            listed(all.iter().map(Label::as_str))
        ));
    }
}
