//! Reads records from mail: single files and mboxes.

mod body;
mod envelope;
mod headers;
mod html;
mod mbox;
mod message;
mod transfer;
mod visibility;
mod wrapper;

pub(crate) use envelope::starts_with_envelope;
pub(crate) use headers::address;
pub(crate) use mbox::read_mbox;
pub(crate) use message::{is_mail, read_file};
