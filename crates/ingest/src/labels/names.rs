//! The names on the way to a folder or a mailbox, and what each says.

use spamlab_corpus::{Label, Meaning};

use crate::batch::{Home, HomeKind};
use crate::label_names::words;
use crate::mailboxes::apple;
use crate::mailboxes::roles::{self, Role};
use crate::paths::{self, is_in};

/// Without extensions, and without the mailboxes that only hold it: mail in Inbox/Work is not in
/// the inbox. A folder in the trash is in the trash all the same.
pub(super) fn of(home: &Home) -> Vec<Label> {
    let path = match home.kind {
        HomeKind::Maildir => paths::split(&home.path).0,
        _ => apple::mailbox_of(&home.path).unwrap_or(&home.path),
    };
    let (mut names, mut is_a_programs) = (Vec::<(Label, bool)>::new(), false);
    for component in path.split('/') {
        let name = without_extensions(component);
        let is_dotted = name.split_once('.').is_some_and(|(top, _)| {
            top.is_empty() || is_inbox(top) || ["[Gmail]", "[Google Mail]"].contains(&top)
        });
        is_a_programs |= is_dotted && home.kind == HomeKind::Maildir || component.ends_with(".sbd");
        let is_mailbox = is_dotted
            || component.ends_with(".sbd")
            || component.ends_with(".mbox")
            || is_inbox(component);
        let nested = name.split(|c| c == '.' && is_dotted).filter(|name| !name.is_empty());
        names.extend(nested.map(|name| (Label::new(name), is_mailbox)));
    }
    // `inbox/train` may be a part of a corpus, but in a mail program only `Inbox/2024` is inbox.
    let is_own = |name| !is_structural(name) || is_a_programs && words(name).next().is_some();
    let own = names.iter().rposition(|(name, _)| is_own(name)).unwrap_or(0);
    let only_holds = |depth, name: &Label| depth < own && reason_to_leave_out(name).is_none();
    let kept = names
        .into_iter()
        .enumerate()
        .filter(|(depth, (name, is_mailbox))| !(*is_mailbox && only_holds(*depth, name)));
    kept.map(|(_, (name, _))| name).collect()
}

fn is_inbox(name: &str) -> bool {
    roles::of(&name.to_lowercase()) == Some(Role::Inbox)
}

fn without_extensions(mut name: &str) -> &str {
    const EXTENSIONS: &str =
        "gz bz2 tar tgz tbz2 zip mbox mbx sbd txt csv tsv json jsonl xlsx ods parquet";
    while let Some((stem, extension)) = name.rsplit_once('.')
        && !stem.is_empty()
        && is_in(EXTENSIONS, &extension.to_ascii_lowercase())
    {
        name = stem;
    }
    name
}

pub(super) fn reason_to_leave_out(name: &Label) -> Option<&'static str> {
    if let Some(Role::LeftOut(reason)) = roles::of_folder(name.as_str()) {
        Some(reason)
    } else {
        None
    }
}

/// A translated inbox or junk folder goes by its English name.
pub(super) fn in_english(name: Label) -> Label {
    match roles::of_folder(name.as_str()) {
        Some(Role::Inbox) => Label::new("inbox"),
        Some(Role::Junk) if name.meaning().is_none() => Label::new("junk"),
        _ => name,
    }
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
