//! The words that a browser would show, and the hosts that links lead to.

use std::convert::Infallible;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

/// Whether a text of no declared type is a web page.
pub(super) fn is_page(text: &str) -> bool {
    let text = text.trim_start();
    let starts = |tag: &str| text.get(..tag.len()).is_some_and(|s| s.eq_ignore_ascii_case(tag));
    starts("<html") || starts("<!doctype html")
}

pub(super) fn to_text(html: &str) -> String {
    let mut page = Page::default();
    let emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| {
        page.see(event);
        None::<Infallible>
    });
    let mut emitter = emitter;
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).for_each(drop);
    page.end_link();
    String::from_utf8_lossy(&page.text).into_owned()
}

#[derive(Default)]
struct Page {
    text: Vec<u8>,
    /// Inside a script or a style sheet.
    hidden: bool,
    in_link_tag: bool,
    in_href: bool,
    /// Where the open link leads. It is written after the link's words, so as not to cut one.
    link: Option<Vec<u8>>,
}

impl Page {
    fn see(&mut self, event: CallbackEvent<'_>) {
        match event {
            CallbackEvent::OpenStartTag { name } => {
                self.hidden = is_hidden(name);
                self.in_link_tag = matches!(name, b"a" | b"area");
                self.tag(name);
            }
            CallbackEvent::EndTag { name } => {
                (self.hidden, self.in_link_tag) = (false, false);
                self.tag(name);
            }
            CallbackEvent::AttributeName { name } => {
                self.in_href = self.in_link_tag && name == b"href";
            }
            CallbackEvent::AttributeValue { value } if self.in_href => self.link = site(value),
            CallbackEvent::String { value } if !self.hidden => self.words(value),
            _ => {}
        }
    }

    /// Block tags part words. Others do not, since spam writes `V<b></b>iagra` to hide one.
    fn tag(&mut self, name: &[u8]) {
        match name {
            b"a" | b"area" => self.end_link(),
            b"td" | b"th" | b"img" | b"input" | b"button" | b"select" | b"label" => self.gap(b' '),
            b"p"
            | b"div"
            | b"br"
            | b"hr"
            | b"tr"
            | b"table"
            | b"caption"
            | b"li"
            | b"ul"
            | b"ol"
            | b"dl"
            | b"dt"
            | b"dd"
            | b"blockquote"
            | b"pre"
            | b"center"
            | b"form"
            | b"option"
            | b"textarea"
            | b"title"
            | b"body"
            | b"section"
            | b"article"
            | b"header"
            | b"footer"
            | b"nav"
            | b"aside"
            | b"main"
            | b"address"
            | b"figure"
            | b"figcaption"
            | b"marquee"
            | [b'h', b'1'..=b'6'] => self.gap(b'\n'),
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
                _ => self.text.push(byte),
            }
        }
    }

    /// Runs of space become one space, or one line end if they hold any.
    fn gap(&mut self, gap: u8) {
        match self.text.last_mut() {
            None | Some(b'\n') => {}
            Some(last @ b' ') => *last = gap,
            Some(_) => self.text.push(gap),
        }
    }

    fn end_link(&mut self) {
        if let Some(site) = self.link.take() {
            self.gap(b' ');
            self.text.extend(site);
            self.gap(b' ');
        }
    }
}

/// The tokenizer hands over the content of these as it stands, markup and all.
fn is_hidden(name: &[u8]) -> bool {
    matches!(name, b"script" | b"style" | b"iframe" | b"noembed" | b"noscript")
}

/// `http://example.org` of `http://user@example.org/path`.
fn site(link: &[u8]) -> Option<Vec<u8>> {
    let (scheme, rest) = str::from_utf8(link).ok()?.trim().split_once("://")?;
    let authority = rest.split(['/', '\\', '?', '#', ' ', '\n', '\t', '"']).next()?;
    let host = authority.rsplit('@').next().filter(|host| !host.is_empty())?;
    let is_scheme = scheme.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_scheme.then(|| format!("{scheme}://{host}").to_lowercase().into_bytes())
}
