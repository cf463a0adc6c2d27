//! Reads records from mail: single files and mboxes.

mod appearance;
mod body;
mod calendar;
mod charset;
mod elements;
mod envelope;
mod headers;
mod html;
mod links;
mod mbox;
mod message;
mod page_text;
mod parts;
mod style;
mod style_sheet;
mod tag;
mod transfer;
mod wrapper;

pub(crate) use envelope::starts_with_envelope;
pub(crate) use headers::address;
pub(crate) use mbox::read_mbox;
pub(crate) use message::{is_mail, read_file};
