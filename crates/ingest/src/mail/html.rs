//! The words that a browser would show, and the hosts that links lead to.

use std::borrow::Cow;
use std::convert::Infallible;

use html5gum::{Emitter, State, Tokenizer};
use itertools::Itertools;
use memchr::memmem;

use super::elements::OpenElements;
use super::links;
use super::page_text::Text;
use super::style_sheet::{self, StyleRule};
use super::tag::{Tag, TagReader, lower_case};
use crate::decode::starts_in_any_case;

/// What a walk over a page finds.
#[derive(Default)]
pub(super) struct Page {
    /// What a person would see.
    pub shown: Text,
    /// That and the hidden text. With it come the descriptions of pictures, what the fields of a form
    /// hold, and the comments that only Outlook shows.
    pub everything: Text,
    sheets: Vec<Vec<u8>>,
    pub has_left_out: bool,
}

const OUTLOOK_COMMENT: &str = "<!--[if";

/// Whether a text of no declared type is a web page.
pub(super) fn is_page(text: &[u8]) -> bool {
    let text = text.trim_ascii_start();
    starts_in_any_case(text, "<html") || starts_in_any_case(text, "<!doctype html")
}

pub(super) fn read(html: &str) -> Page {
    let html = with_comments_closed(html);
    // A style sheet applies to what stands before it too, so the sheets are read first.
    let sheets = walk(up_to_last_sheet(&html), &[]).sheets;
    let sheets = sheets.iter().map(|css| lower_case(css)).collect_vec();
    let mut page = walk(&html, &style_sheet::rules_of(&sheets));
    if html.contains(OUTLOOK_COMMENT) {
        page.everything = walk(&html.replace(OUTLOOK_COMMENT, "<![if"), &[]).everything;
        page.has_left_out = true;
    }
    page
}

fn up_to_last_sheet(html: &str) -> &str {
    let lower = html.to_ascii_lowercase();
    let Some(start) = memmem::find_iter(lower.as_bytes(), "<style").last() else { return "" };
    lower[start..].find("</style>").map_or(html, |length| &html[..start + length])
}

fn walk(html: &str, rules: &[StyleRule]) -> Page {
    let mut page = Page::default();
    let mut tag = TagReader::default();
    tag.keeps_any_attribute = !rules.is_empty();
    let emitter = PageEmitter {
        page: &mut page,
        tag,
        code: None,
        last_name: Vec::new(),
        open: OpenElements::new(rules, html.len()),
    };
    Tokenizer::new_with_emitter(html, emitter).for_each(drop);
    page
}

/// An unclosed comment would hide the rest of the page. It is rewritten as `<!x`, which ends at the
/// next `>`, as it did in the mail programs that such spam was written for.
fn with_comments_closed(html: &str) -> Cow<'_, str> {
    let last = memmem::find_iter(html.as_bytes(), "<!--").last();
    if last.is_none_or(|last| html[last..].contains("-->")) {
        return html.into();
    }
    let (closed, rest) = html.split_at(html.rfind("-->").unwrap_or(0));
    (closed.to_owned() + &rest.replace("<!--", "<!x")).into()
}

struct PageEmitter<'a> {
    page: &'a mut Page,
    tag: TagReader,
    /// The open script or style element.
    code: Option<Tag>,
    /// The name of the last tag. Where no markup is read, only its end tag counts.
    last_name: Vec<u8>,
    open: OpenElements<'a>,
}

/// html5gum's own emitters keep every attribute and check for errors, at three times the cost.
impl Emitter for PageEmitter<'_> {
    type Token = Infallible;

    fn emit_string(&mut self, text: &[u8]) {
        match (&self.code, self.page.sheets.last_mut()) {
            (None, _) => self.words(text),
            (Some(tag), Some(sheet)) if is_style_sheet(tag) => sheet.extend_from_slice(text),
            (Some(_), _) => {}
        }
    }

    fn init_start_tag(&mut self) {
        self.tag.name.clear();
        self.tag.is_end = false;
    }

    fn init_end_tag(&mut self) {
        self.tag.name.clear();
        self.tag.is_end = true;
    }

    fn push_tag_name(&mut self, name: &[u8]) {
        self.tag.name.extend_from_slice(name);
    }

    fn init_attribute(&mut self) {
        self.tag.end_attribute();
    }

    fn push_attribute_name(&mut self, name: &[u8]) {
        self.tag.attribute.extend_from_slice(name);
    }

    fn push_attribute_value(&mut self, value: &[u8]) {
        self.tag.value.extend_from_slice(value);
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        let tag = self.tag.finish();
        self.last_name.clone_from(&self.tag.name);
        if self.tag.is_end || !matches!(&*tag.name, "script" | "style") {
            let holds_no_markup = !self.tag.is_end && matches!(&*tag.name, "title" | "textarea");
            self.code = None;
            self.element(tag);
            return holds_no_markup.then_some(State::RcData);
        }
        if is_style_sheet(&tag) {
            self.page.sheets.push(Vec::new());
        }
        self.code = Some(tag);
        Some(State::RawText)
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.tag.is_end && self.tag.name == self.last_name
    }

    fn emit_eof(&mut self) {
        self.page.shown.end_link();
        self.page.everything.end_link();
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }

    fn pop_token(&mut self) -> Option<Infallible> {
        None
    }

    // Errors, comments and declarations show nothing.
    fn emit_error(&mut self, _: html5gum::Error) {}
    fn set_last_start_tag(&mut self, _: Option<&[u8]>) {}
    fn set_self_closing(&mut self) {}
    fn init_comment(&mut self) {}
    fn push_comment(&mut self, _: &[u8]) {}
    fn emit_current_comment(&mut self) {}
    fn init_doctype(&mut self) {}
    fn push_doctype_name(&mut self, _: &[u8]) {}
    fn set_force_quirks(&mut self) {}
    fn set_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn set_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn emit_current_doctype(&mut self) {}
    fn init_processing_instruction(&mut self) {}
    fn push_processing_instruction_target(&mut self, _: &[u8]) {}
    fn push_processing_instruction_data(&mut self, _: &[u8]) {}
    fn emit_current_processing_instruction(&mut self) {}
}

fn is_style_sheet(tag: &Tag) -> bool {
    tag.name == "style" && tag.attribute("media").is_none_or(style_sheet::is_for_every_screen)
}

/// Block tags separate words. Inline tags do not, since spam writes `V<b></b>iagra` to hide a word.
#[rustfmt::skip]
fn gap_at(tag: &str) -> Option<u8> {
    match tag.as_bytes() {
        b"td" | b"th" | b"img" | b"input" | b"button" | b"select" | b"label" => Some(b' '),
        b"p" | b"div" | b"br" | b"hr" | b"tr" | b"table" | b"caption" | b"li" | b"ul" | b"ol" | b"dl"
        | b"dt" | b"dd" | b"blockquote" | b"pre" | b"center" | b"form" | b"option" | b"textarea"
        | b"title" | b"body" | b"section" | b"article" | b"header" | b"footer" | b"nav" | b"aside"
        | b"main" | b"address" | b"figure" | b"figcaption" | b"marquee" | [b'h', b'1'..=b'6']
        | b"details" | b"summary" | b"dialog" | b"dir" | b"menu" | b"fieldset" | b"legend" | b"hgroup"
        | b"search" | b"listing" | b"plaintext" | b"xmp" | b"optgroup" | b"html" | b"thead" | b"tbody"
        | b"tfoot" => Some(b'\n'),
        _ => None,
    }
}

impl PageEmitter<'_> {
    /// Opens or closes an element.
    fn element(&mut self, tag: Tag) {
        let Page { shown, everything, has_left_out, .. } = self.page;
        let gap = gap_at(&tag.name);
        let is_block = gap == Some(b'\n') && tag.name != "br" || matches!(&*tag.name, "td" | "th");
        if matches!(&*tag.name, "a" | "area") {
            let sites = tag.attribute("href").map(links::sites).unwrap_or_default();
            shown.start_link(sites.clone());
            everything.start_link(sites);
        }
        let has_link = tag.attribute("href").is_some();
        let is_field = tag.name == "input" && tag.attribute("type") != Some("hidden");
        let description = tag.attribute(if is_field { "value" } else { "alt" });
        if let Some(description) = description.filter(|text| !text.is_empty()) {
            *has_left_out = true;
            everything.add_gap(b' ');
            everything.add_words(description.as_bytes());
        }
        if let Some(gap) = gap {
            everything.add_gap(gap);
        }
        let element = if self.tag.is_end {
            self.open.end(&tag.name)
        } else {
            Some(self.open.start(tag, is_block))
        };
        if element.map_or(self.open.appearance(), |element| element.appearance).is_removed {
            if has_link {
                *has_left_out = true;
                shown.link.clear();
            }
        } else if let Some(gap) =
            gap.or(element.filter(|element| element.is_styled_as_block).and(Some(b'\n')))
        {
            shown.add_gap(gap);
        }
    }

    fn words(&mut self, text: &[u8]) {
        self.page.everything.add_words(text);
        if self.open.appearance().is_shown() {
            self.page.shown.add_words(text);
        } else {
            self.page.has_left_out |= !text.trim_ascii().is_empty();
        }
    }
}
