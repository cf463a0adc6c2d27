//! The words that a browser would show, and the hosts that links lead to.

use std::borrow::Cow;
use std::convert::Infallible;

use html5gum::{Emitter, State, Tokenizer};
use itertools::Itertools;
use memchr::memmem;

use super::elements::OpenElements;
use super::links;
use super::style_sheet::{self, StyleRule};
use super::tag::{Tag, TagReader, lower_case};
use crate::decode::starts_in_any_case;

/// What to do with the text that a person would not see.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum HiddenText {
    LeftOut,
    /// With it come the descriptions of pictures, what the fields of a form hold, and the comments
    /// that only Outlook shows.
    Kept,
}

/// What a walk over a page finds.
#[derive(Default)]
pub(super) struct PageText {
    pub text: Vec<u8>,
    sheets: Vec<Vec<u8>>,
    pub has_left_out: bool,
}

const OUTLOOK_COMMENT: &str = "<!--[if";

/// Whether a text of no declared type is a web page.
pub(super) fn is_page(text: &[u8]) -> bool {
    let text = text.trim_ascii_start();
    starts_in_any_case(text, "<html") || starts_in_any_case(text, "<!doctype html")
}

pub(super) fn read(html: &str, hidden: HiddenText) -> PageText {
    let html = with_comments_closed(html);
    if hidden == HiddenText::Kept {
        return walk(&html.replace(OUTLOOK_COMMENT, "<![if"), &[], hidden);
    }
    // A style sheet applies to what stands before it too, so the sheets are read first.
    let sheets = walk(up_to_last_sheet(&html), &[], HiddenText::Kept).sheets;
    let sheets = sheets.iter().map(|css| lower_case(css)).collect_vec();
    let mut found = walk(&html, &style_sheet::rules_of(&sheets), hidden);
    found.has_left_out |= html.contains(OUTLOOK_COMMENT);
    found
}

fn up_to_last_sheet(html: &str) -> &str {
    let lower = html.to_ascii_lowercase();
    let Some(start) = memmem::rfind(lower.as_bytes(), b"<style") else { return "" };
    lower[start..].find("</style>").map_or(html, |length| &html[..start + length])
}

fn walk(html: &str, rules: &[StyleRule], hidden: HiddenText) -> PageText {
    let mut found = PageText { text: Vec::with_capacity(html.len() / 2), ..PageText::default() };
    let mut tag = TagReader::default();
    tag.keeps_any_attribute = !rules.is_empty();
    let page = PageEmitter {
        found: &mut found,
        hidden,
        tag,
        code: None,
        last_name: Vec::new(),
        link: Vec::new(),
        open: OpenElements::new(rules, html.len()),
    };
    Tokenizer::new_with_emitter(html, page).for_each(drop);
    found
}

/// An unclosed comment would hide the rest of the page. It is rewritten as `<!x`, which ends at the
/// next `>`, as it did in the mail programs that such spam was written for.
fn with_comments_closed(html: &str) -> Cow<'_, str> {
    let last = memmem::rfind(html.as_bytes(), b"<!--");
    if last.is_none_or(|last| html[last..].contains("-->")) {
        return html.into();
    }
    let (closed, rest) = html.split_at(html.rfind("-->").unwrap_or(0));
    (closed.to_owned() + &rest.replace("<!--", "<!x")).into()
}

struct PageEmitter<'a> {
    found: &'a mut PageText,
    hidden: HiddenText,
    tag: TagReader,
    /// The open script or style element.
    code: Option<Tag>,
    /// The name of the last tag. Where no markup is read, only its end tag counts.
    last_name: Vec<u8>,
    /// The open link's sites. They are written after the link's text, so as not to split a word.
    link: Vec<String>,
    /// With [`HiddenText::Kept`] none is ever opened, so all text is shown.
    open: OpenElements<'a>,
}

/// html5gum's own emitters keep every attribute and check for errors, at three times the cost.
impl Emitter for PageEmitter<'_> {
    type Token = Infallible;

    fn emit_string(&mut self, text: &[u8]) {
        match (&self.code, self.found.sheets.last_mut()) {
            (None, _) if self.open.appearance().is_shown() => self.words(text),
            (None, _) => self.found.has_left_out |= !text.trim_ascii().is_empty(),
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
            self.found.sheets.push(Vec::new());
        }
        self.code = Some(tag);
        Some(State::RawText)
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.tag.is_end && self.tag.name == self.last_name
    }

    fn emit_eof(&mut self) {
        self.end_link();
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
        let gap = gap_at(&tag.name);
        let is_block = gap == Some(b'\n') && tag.name != "br" || matches!(&*tag.name, "td" | "th");
        if matches!(&*tag.name, "a" | "area") {
            self.end_link();
            self.link = tag.attribute("href").map(links::sites).unwrap_or_default();
        }
        let has_link = tag.attribute("href").is_some();
        let is_field = tag.name == "input" && tag.attribute("type") != Some("hidden");
        let description = tag.attribute(if is_field { "value" } else { "alt" });
        if let Some(description) = description.filter(|text| !text.is_empty()) {
            self.found.has_left_out = true;
            if self.hidden == HiddenText::Kept {
                self.gap(b' ');
                self.words(description.as_bytes());
            }
        }
        let element = match self.hidden {
            HiddenText::Kept => None,
            HiddenText::LeftOut if self.tag.is_end => self.open.end(&tag.name),
            HiddenText::LeftOut => Some(self.open.start(tag, is_block)),
        };
        if element.map_or(self.open.appearance(), |element| element.appearance).is_removed {
            if has_link {
                self.found.has_left_out = true;
                self.link.clear();
            }
        } else if let Some(gap) =
            gap.or(element.filter(|element| element.is_styled_as_block).and(Some(b'\n')))
        {
            self.gap(gap);
        }
    }

    fn words(&mut self, mut rest: &[u8]) {
        while let Some((&byte, after)) = rest.split_first() {
            rest = after;
            match (byte, after) {
                // A no-break space.
                (0xc2, [0xa0, after @ ..]) => {
                    rest = after;
                    self.gap(b' ');
                }
                _ if byte.is_ascii_whitespace() => self.gap(b' '),
                _ => self.found.text.push(byte),
            }
        }
    }

    /// Runs of space become one space, or one line end if they hold any.
    fn gap(&mut self, gap: u8) {
        match self.found.text.last_mut() {
            None | Some(b'\n') => {}
            Some(last @ b' ') => *last = gap,
            Some(_) => self.found.text.push(gap),
        }
    }

    fn end_link(&mut self) {
        for site in std::mem::take(&mut self.link) {
            self.gap(b' ');
            self.found.text.extend(site.bytes());
            self.gap(b' ');
        }
    }
}
