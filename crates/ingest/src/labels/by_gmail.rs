//! Decides about mail in a Gmail export that has no label with a known role.

use spamlab_corpus::{Label, Message};

use crate::Batch;
use crate::batch::OriginKind;
use crate::error::listed;
use crate::mailboxes::roles::{self, FolderRole};

/// In English all of Google's labels are known, so the remaining mail is archived mail. In another
/// language it may be sent mail. If no label is known to mean spam, each such mail keeps its first
/// label.
pub(super) fn finish(batch: &mut Batch, only_spam_or_ham: bool) {
    let all = std::mem::take(&mut batch.gmail_labels);
    if all.is_empty() {
        return;
    }
    batch.account.guess("labels from X-Gmail-Labels");
    if only_spam_or_ham {
        return;
    }
    let is_unknown =
        |message: &mut Message| !message.label.as_ref().is_some_and(Label::is_spam_or_ham);
    let exported = batch.origins.iter_mut().filter(|origin| origin.kind == OriginKind::Gmail);
    if ["inbox", "spam"].iter().all(|name| all.contains(&Label::new(name))) {
        for message in exported.flat_map(|origin| &mut origin.messages) {
            if is_unknown(message) {
                message.label = Some(Label::new("ham"));
            }
        }
    } else if all.iter().any(|label| roles::of(label.as_str()) == Some(FolderRole::Junk)) {
        let reason = "none of its Gmail labels is known to mean the inbox, the archive or spam. To \
            read it, export the mail again with Gmail set to English";
        for message in exported.flat_map(|origin| origin.messages.extract_if(.., is_unknown)) {
            batch.account.skip(message.id, reason);
        }
        batch.regroup();
    } else {
        let labels = listed(&all);
        batch.account.warn(format!(
            "no Gmail label is known to mean spam. The export's labels are {labels}. Mail that is not in the inbox keeps its first label"
        ));
    }
}
