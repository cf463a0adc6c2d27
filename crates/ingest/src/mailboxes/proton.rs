//! Proton's export tool puts all mail in one folder, as `ID.eml` beside `ID.metadata.json`. Only
//! those files and `labels.json` say which mail is spam, in a layout that is not documented.

use spamlab_common::{Advice, advice};

use crate::paths;

pub(crate) fn is_support_file(path: &str, start: &[u8]) -> bool {
    let is_named = path.ends_with(".metadata.json") || paths::split(path).1 == "labels.json";
    is_named && memchr::memmem::find(start, b"\"Payload\"").is_some()
}

pub(crate) fn refusal() -> Advice {
    advice![
        "this is an export from Proton Mail, whose folders cannot be read. Add the account to \
         Thunderbird with Proton Mail Bridge and name its folder there, or sort the .eml files into \
         two folders and give them as ",
        Advice::labelled("ham", "PATH"),
        " and ",
        Advice::labelled("spam", "PATH"),
    ]
}
