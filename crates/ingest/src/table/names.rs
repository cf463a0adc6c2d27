//! What people call the columns of a corpus. Names are compared by `key`, and a list has spaces
//! between its names.

use std::borrow::Cow;

use super::carried;
use crate::paths::is_in;

/// The first columns of every table that this crate writes.
pub(crate) const LEADING: [&str; 3] = ["id", "label", "text"];

pub(crate) const ID: &str = "id";
pub(crate) const TEXT: &str = "text body message messages content contents email mail sms msg \
    emailtext emailbody emailcontent messagetext messagebody smstext texts sentence document \
    comment tweet review";
pub(crate) const LABEL: &str = "label labels class category target spam isspam isham notspam \
    spamham hamspam type emailtype labeltext labelname classification topic sentiment y";
pub(crate) const SUBJECT: &str = "subject emailsubject subjectline title";
pub(crate) const SENDER: &str = "sender from senderemail fromaddress author";
pub(crate) const DATE: &str = "date datetime timestamp sent sentat datesent sentdate received \
    receivedat datereceived createdat time";
pub(crate) const HEADERS: &str = "headers";

const ESCAPE: &str = "column:";

/// `Email Text`, `email_text` and `EMAIL-TEXT` are one name.
pub(crate) fn key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(crate) fn is_one_of(name: &str, list: &str) -> bool {
    name.len() <= 40 && is_in(list, &key(name))
}

pub(crate) fn is_in_any(name: &str, lists: &[&str]) -> bool {
    lists.iter().any(|list| is_one_of(name, list))
}

/// The name to write for an extra column, so that it is not read back as the text, the label or
/// another known field.
pub(crate) fn escape(name: &str) -> Cow<'_, str> {
    let key = key(name);
    let taken = ["id label text words", carried::KEYS, SUBJECT, SENDER, DATE, HEADERS];
    let is_taken = taken.iter().any(|list| is_in(list, &key));
    if is_taken || name.is_empty() || name.starts_with(ESCAPE) || name != name.trim() {
        format!("{ESCAPE}{name}").into()
    } else {
        name.into()
    }
}

pub(crate) fn unescape(name: &str) -> &str {
    name.strip_prefix(ESCAPE).unwrap_or(name)
}
