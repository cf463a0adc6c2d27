//! Walks a mail's MIME parts, and writes out one reading of it.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use mail_parser::ContentType;

use super::headers::{MimePart, unfolded};
use super::html::{self, Page};
use super::transfer::{self, lenient_base64};
use super::{calendar, charset, parts};
use crate::decode::push_lines;
use crate::{ReadContext, paths};

/// Each level is another pass over the bytes. Deeper parts are read without their structure.
const DEEPEST: usize = 32;
/// An encoded attached mail is a copy in memory, so it counts as this many levels.
const LEVELS_OF_A_COPY: usize = 8;

/// Which text of a mail to read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum BodyView {
    /// What a person could see: every alternative, and attached mail.
    Usual,
    /// What a mail program that prefers this kind of alternative shows on opening the mail.
    Preferring(Alternative),
    Everything,
}

/// A mail program shows the last alternative of a kind that it understands (RFC 2046).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Alternative {
    Plain,
    Html,
    Multipart,
    Other,
}

impl Alternative {
    pub(super) fn of(part: &[u8]) -> Alternative {
        let content_type = MimePart::of_multipart(part).typed("content-type");
        match media_type(content_type.as_ref()) {
            None | Some(("text", "plain")) => Alternative::Plain,
            Some(("text", "html")) => Alternative::Html,
            Some(("multipart", _)) => Alternative::Multipart,
            Some(_) => Alternative::Other,
        }
    }
}

/// The web pages of one mail, by their HTML. Several readings may have a page, and it is read once.
pub(super) type Pages = RefCell<HashMap<String, Page>>;

/// One reading of a mail.
pub(super) struct Body<'a> {
    cx: ReadContext<'a>,
    pages: &'a Pages,
    view: BodyView,
    pub text: String,
    /// How much of the text is the subject.
    subject_length: usize,
    pub undecodable: usize,
    /// The preferences under which a mail program would show less than this.
    pub preferences: BTreeSet<Alternative>,
    /// Whether [`BodyView::Everything`] would have more.
    pub has_left_out: bool,
}

/// A MIME part's position in its mail.
#[derive(Clone, Copy, Default)]
struct PartPosition {
    depth: usize,
    in_digest: bool,
    in_attachment: bool,
    /// It is one of a multipart's parts, and not an alternative to the others.
    is_among_others: bool,
    /// It is for another part to use, as a picture or a style sheet is.
    is_related: bool,
}

impl<'a> Body<'a> {
    pub(super) fn read(
        mail: &MimePart,
        view: BodyView,
        pages: &'a Pages,
        cx: ReadContext<'a>,
    ) -> Self {
        let mut body = Body {
            cx,
            pages,
            view,
            text: String::with_capacity(mail.body.len().min(1 << 16) + 100),
            subject_length: 0,
            undecodable: 0,
            preferences: BTreeSet::new(),
            has_left_out: false,
        };
        body.add_subject(mail);
        body.subject_length = body.text.len();
        body.add_part(mail, PartPosition::default());
        body.text.shrink_to_fit();
        body
    }

    pub(super) fn is_only_a_subject(&self) -> bool {
        self.text.len() == self.subject_length
    }

    fn add_subject(&mut self, mail: &MimePart) {
        if let Some(subject) = mail.get("subject") {
            let subject = unfolded(subject, self.cx, &mut self.undecodable);
            self.add_paragraph(&subject);
        }
    }

    fn add_part(&mut self, part: &MimePart, mut place: PartPosition) {
        let content_type = part.typed("content-type");
        let disposition = part.typed("content-disposition");
        let attribute = |name| content_type.as_ref()?.attribute(name);
        let file_name = attribute("name").or_else(|| disposition.as_ref()?.attribute("filename"));
        let kind = media_type(content_type.as_ref());
        let is_mail = match kind {
            Some(("message", "rfc822" | "global")) => true,
            Some(("text" | "multipart", _)) => false,
            None => place.in_digest,
            _ => file_name.is_some_and(|name| paths::extension(name) == "eml"),
        };
        if is_mail && place.depth <= DEEPEST {
            return self.add_attached_mail(part, place);
        }
        place.in_attachment |=
            place.depth > 0 && disposition.as_ref().is_some_and(ContentType::is_attachment);
        if let (Some(("multipart", subtype)), Some(boundary)) = (kind, attribute("boundary"))
            && place.depth <= DEEPEST
            && parts::between(part.body, boundary).next().is_some()
        {
            return self.add_multipart(part.body, subtype, boundary, attribute("start"), place);
        }
        // If its boundary is missing, a multipart body is shown as plain text.
        if !is_mail && kind.is_some_and(|(kind, _)| kind != "text" && kind != "multipart") {
            return;
        }
        if place.in_attachment && self.view != BodyView::Everything {
            self.has_left_out = true;
            return;
        }
        // Many programs offer such a part as a file. SpamAssassin can attach a whole mail as text.
        let is_like_a_file = place.is_related
            || file_name.or(attribute("x-spam-type")).is_some()
            || !matches!(kind, None | Some(("text", "plain" | "html")));
        if place.is_among_others && is_like_a_file && !self.opens_enclosure() {
            return;
        }
        let (decoded, footer) = transfer::decode(part);
        self.add_text(&decoded, content_type.as_ref());
        if !footer.is_empty() {
            // Mail programs decode a footer too, so it may be a disguise.
            self.has_left_out = true;
            let footer =
                if self.view == BodyView::Everything { &lenient_base64(footer) } else { footer };
            self.add_text(footer, content_type.as_ref());
        }
    }

    /// Of related parts, the one that is shown has `root_id`, or else comes first.
    fn add_multipart(
        &mut self,
        content: &[u8],
        subtype: &str,
        boundary: &str,
        root_id: Option<&str>,
        place: PartPosition,
    ) {
        let all = || parts::between(content, boundary);
        let shown: Box<dyn Iterator<Item = &[u8]>> = match (subtype, self.view) {
            _ if place.depth == DEEPEST => Box::new(parts::flattened(content)),
            ("alternative", BodyView::Preferring(kind)) => {
                let preferred = all().filter(|part| Alternative::of(part) == kind).last();
                Box::new(preferred.or_else(|| all().last()).into_iter())
            }
            ("alternative", _) => {
                self.preferences.extend(all().map(Alternative::of));
                Box::new(all())
            }
            _ => Box::new(all()),
        };
        for (number, part) in shown.enumerate() {
            let part = MimePart::of_multipart(part);
            let own_id = part.trimmed("content-id");
            let is_root = root_id.map_or(number == 0, |id| own_id == Some(id.as_bytes()));
            let inner = PartPosition {
                depth: place.depth + 1,
                in_digest: subtype == "digest",
                is_among_others: subtype != "alternative",
                is_related: place.is_related || subtype == "related" && !is_root,
                ..place
            };
            self.add_part(&part, inner);
        }
    }

    /// Whether this view reads a part that many programs show only when it is clicked. If so, some
    /// other reading must be without it, and the usual preference is for HTML.
    fn opens_enclosure(&mut self) -> bool {
        self.preferences.insert(Alternative::Html);
        !matches!(self.view, BodyView::Preferring(_))
    }

    fn add_attached_mail(&mut self, part: &MimePart, place: PartPosition) {
        if place.depth > 0 && !self.opens_enclosure() {
            return;
        }
        // A line with no word, by which a classifier can tell whose text follows.
        if !self.text.is_empty() {
            self.add_paragraph(&"_".repeat(32));
        }
        let (bytes, _) = transfer::decode(part);
        let mail = MimePart::split(bytes.trim_ascii_start());
        let levels = if let Cow::Owned(_) = bytes { LEVELS_OF_A_COPY } else { 1 };
        // The deepest level may hold a multipart, which is then flattened.
        let depth = (place.depth + levels).min(DEEPEST).max(place.depth + 1);
        self.add_subject(&mail);
        self.add_part(&mail, PartPosition { depth, in_digest: false, ..place });
    }

    fn add_text(&mut self, bytes: &[u8], content_type: Option<&ContentType>) {
        let attribute = |name| content_type?.attribute(name);
        let says =
            |name, value| attribute(name).is_some_and(|given| given.eq_ignore_ascii_case(value));
        let subtype = media_type(content_type).filter(|kind| kind.0 == "text").map(|kind| kind.1);
        let is_html =
            subtype.map_or_else(|| html::is_page(bytes), |subtype| subtype.ends_with("html"));
        let charset = match charset::declared(attribute("charset")) {
            None if is_html => charset::in_meta_tag(bytes),
            declared => declared,
        };
        let text = charset::decode_as(bytes, charset, self.cx, &mut self.undecodable);

        if is_html {
            let mut pages = self.pages.borrow_mut();
            let page = pages.entry(text.into_owned()).or_insert_with_key(|html| html::read(html));
            self.has_left_out |= page.has_left_out;
            let is_all = self.view == BodyView::Everything;
            self.add_paragraph(&if is_all { &page.everything } else { &page.shown }.as_str());
        } else if subtype == Some("calendar") && self.view != BodyView::Everything {
            self.has_left_out = true;
            self.add_paragraph(&calendar::to_text(&text));
        } else if says("format", "flowed") && says("delsp", "yes") {
            self.add_paragraph(&unflowed(&text));
        } else {
            self.add_paragraph(&text);
        }
    }

    fn add_paragraph(&mut self, text: &str) {
        let text = text.trim();
        if !text.is_empty() && !self.text.is_empty() {
            self.text.push_str("\n\n");
        }
        // An mbox quotes lines that start with "From ", and its dialects disagree on how to undo
        // that. Unquoting them all gives a mail the same text in any container.
        let mut start = 0;
        for at in memchr::memchr_iter(b'F', text.as_bytes()) {
            if text[at..].starts_with("From ") {
                let before = text[start..at].trim_end_matches('>');
                if before.is_empty() || before.ends_with(['\n', '\r']) {
                    push_lines(&mut self.text, before);
                    start = at;
                }
            }
        }
        push_lines(&mut self.text, &text[start..]);
    }
}

/// The type and the subtype, such as `("text", "html")`.
fn media_type<'a>(content_type: Option<&'a ContentType>) -> Option<(&'a str, &'a str)> {
    Some((content_type?.ctype(), content_type?.subtype()?))
}

/// With `delsp=yes`, a space at the end of a line joins it to the next, even inside a word (RFC 3676).
fn unflowed(text: &str) -> String {
    let mut joined = String::new();
    let mut continues = false;
    for line in text.lines() {
        let unquoted = line.trim_start_matches('>');
        let line = if continues { unquoted.strip_prefix(' ').unwrap_or(unquoted) } else { line };
        continues = line.ends_with(' ') && line != "-- " && unquoted != " ";
        joined.extend(if continues { [&line[..line.len() - 1], ""] } else { [line, "\n"] });
    }
    joined
}
