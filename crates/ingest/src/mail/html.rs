//! The words that a browser would show, and the hosts that links lead to.

use std::borrow::Cow;
use std::convert::Infallible;

use html5gum::{Emitter, State, Tokenizer};
use spamlab_versions::TextRules;

use super::elements::{Element, OpenElements};
use super::style_sheet::{Source, StyleSheet};
use super::tag::Tag;

/// Whether a text of no declared type is a web page.
pub(super) fn is_page(text: &str) -> bool {
    let text = text.trim_start();
    let starts = |tag: &str| text.get(..tag.len()).is_some_and(|s| s.eq_ignore_ascii_case(tag));
    starts("<html") || starts("<!doctype html")
}

pub(super) fn to_text(html: &str, rules: TextRules) -> String {
    let (html, mut sheet) = (with_comments_closed(html), StyleSheet::default());
    let mut found = read(&html, &sheet, rules);
    // A style sheet applies to what stands before it too, so the page is read again.
    if rules.reads_style_sheets() {
        let css = Vec::from_iter(
            found.sheets.iter().map(|one| String::from_utf8_lossy(&one.css).to_ascii_lowercase()),
        );
        // Outlook draws backgrounds from VML, which stands in comments.
        sheet.is_incomplete =
            found.links_a_sheet || memchr::memmem::find(html.as_bytes(), b"<v:").is_some();
        css.iter().zip(&found.sheets).for_each(|(css, source)| sheet.add(css, &source.media));
        if !sheet.rules.is_empty() || sheet.is_incomplete {
            found = read(&html, &sheet, rules);
        }
    }
    String::from_utf8(found.text)
        .unwrap_or_else(|text| String::from_utf8_lossy(text.as_bytes()).into())
}

#[derive(Default)]
struct Found {
    text: Vec<u8>,
    sheets: Vec<Source>,
    links_a_sheet: bool,
}

fn read(html: &str, sheet: &StyleSheet, rules: TextRules) -> Found {
    let mut found = Found { text: Vec::with_capacity(html.len() / 2), ..Found::default() };
    let open = OpenElements::new(sheet, rules);
    let page = Page {
        found: &mut found,
        tag: Tag::default(),
        hiding: Vec::new(),
        link: None,
        open,
        rules,
    };
    Tokenizer::new_with_emitter(html, page).for_each(drop);
    found
}

/// An unclosed comment would hide the rest of the page. It is rewritten as `<!x`, which ends at the
/// next `>`, as it did in the mail programs that such spam was written for.
fn with_comments_closed(html: &str) -> Cow<'_, str> {
    let Some(last) = memchr::memmem::rfind(html.as_bytes(), b"<!--") else { return html.into() };
    if html[last..].contains("-->") {
        return html.into();
    }
    let (closed, rest) = html.split_at(html.rfind("-->").unwrap_or(0));
    (closed.to_owned() + &rest.replace("<!--", "<!x")).into()
}

struct Page<'a> {
    found: &'a mut Found,
    tag: Tag,
    /// The name of the open script or style element, or empty.
    hiding: Vec<u8>,
    /// The open link's target. It is written after the link's text, so as not to split a word.
    link: Option<Vec<u8>>,
    open: OpenElements<'a>,
    rules: TextRules,
}

/// html5gum's own emitters keep every attribute and check for errors, at three times the cost.
impl Emitter for Page<'_> {
    type Token = Infallible;

    fn emit_string(&mut self, text: &[u8]) {
        if self.hiding.is_empty() && self.open.visibility().is_shown() {
            self.words(text);
        } else if let (b"style", Some(sheet)) = (&self.hiding[..], self.found.sheets.last_mut()) {
            sheet.css.extend_from_slice(text);
        }
    }

    fn init_start_tag(&mut self) {
        self.tag.start(false);
    }

    fn init_end_tag(&mut self) {
        self.tag.start(true);
    }

    fn push_tag_name(&mut self, name: &[u8]) {
        self.tag.name.extend_from_slice(name);
    }

    fn init_attribute(&mut self) {
        self.tag.end_attribute(self.open.has_rules());
    }

    fn push_attribute_name(&mut self, name: &[u8]) {
        self.tag.attribute.extend_from_slice(name);
    }

    fn push_attribute_value(&mut self, value: &[u8]) {
        self.tag.push_value(value);
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        self.hiding.clear();
        self.tag.end_attribute(self.open.has_rules());
        self.note_style_sheet();
        let attributes = std::mem::take(&mut self.tag.attributes);
        let Tag { ref name, ref style, .. } = self.tag;
        let gap = gap_at(name, self.rules);
        let is_block = gap == Some(b'\n') && name != b"br" || matches!(&name[..], b"td" | b"th");
        let visibility = match self.rules.reads_as_shown() {
            false => self.open.visibility(),
            _ if self.tag.is_end => self.open.end(name),
            _ => self.open.start(Element { name, is_block, style, attributes }),
        };
        if self.tag.is_link() {
            self.end_link();
            self.link = site(&self.tag.href).filter(|_| !visibility.is_removed);
        } else if let Some(gap) = gap.filter(|_| !visibility.is_removed) {
            self.gap(gap);
        } else if !self.tag.is_end && matches!(&self.tag.name[..], b"script" | b"style") {
            self.hiding.clone_from(&self.tag.name);
            return Some(State::RawText);
        }
        None
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.tag.is_end && self.tag.name == self.hiding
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

/// Block tags separate words. Inline tags do not, since spam writes `V<b></b>iagra` to hide a word.
#[rustfmt::skip]
fn gap_at(tag: &[u8], rules: TextRules) -> Option<u8> {
    match tag {
        b"td" | b"th" | b"img" | b"input" | b"button" | b"select" | b"label" => Some(b' '),
        b"p" | b"div" | b"br" | b"hr" | b"tr" | b"table" | b"caption" | b"li" | b"ul" | b"ol" | b"dl"
        | b"dt" | b"dd" | b"blockquote" | b"pre" | b"center" | b"form" | b"option" | b"textarea"
        | b"title" | b"body" | b"section" | b"article" | b"header" | b"footer" | b"nav" | b"aside"
        | b"main" | b"address" | b"figure" | b"figcaption" | b"marquee" | [b'h', b'1'..=b'6'] => Some(b'\n'),
        b"details" | b"summary" | b"dialog" | b"dir" | b"menu" | b"fieldset" | b"legend" | b"hgroup"
        | b"search" | b"listing" | b"plaintext" | b"xmp" | b"optgroup" | b"html" | b"thead" | b"tbody"
        | b"tfoot" if rules.reads_as_shown() => Some(b'\n'),
        _ => None,
    }
}

impl Page<'_> {
    fn note_style_sheet(&mut self) {
        match &self.tag.name[..] {
            b"style" if !self.tag.is_end => self
                .found
                .sheets
                .push(Source { css: Vec::new(), media: self.tag.value_of("media").into() }),
            b"link" => self.found.links_a_sheet |= self.tag.value_of("rel") == "stylesheet",
            _ => {}
        }
    }

    fn words(&mut self, text: &[u8]) {
        let mut rest = text;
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
        if let Some(site) = self.link.take() {
            self.gap(b' ');
            self.found.text.extend(site);
            self.gap(b' ');
        }
    }
}

/// `http://example.org` of `http://user@example.org/path`.
fn site(link: &[u8]) -> Option<Vec<u8>> {
    let (scheme, rest) = str::from_utf8(link).ok()?.trim().split_once("://")?;
    let authority = rest.split(['/', '\\', '?', '#', ' ', '\n', '\t', '"']).next()?;
    let host = authority.rsplit('@').next().filter(|host| !host.is_empty())?;
    let is_scheme = scheme.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_scheme.then(|| format!("{scheme}://{host}").to_lowercase().into_bytes())
}
