//! Walks a mail's MIME parts and keeps what its reader would see. mail-parser's own walk gives no
//! text where a boundary or the headers are missing, and only one of two alternatives.

use std::borrow::Cow;

use encoding_rs::Encoding;
use mail_parser::ContentType;
use mail_parser::decoders::charsets::map::charset_decoder;
use memchr::memmem;

use super::headers::{Headers, unfolded};
use super::{html, transfer};
use crate::decode::{decode, line_length, push_lines, replacements};
use crate::settings::Context;
use crate::{limits, paths};

pub(super) struct Reader<'a> {
    pub cx: Context<'a>,
    pub undecodable: usize,
    pub text: String,
}

/// A MIME part's position in its mail.
#[derive(Clone, Copy)]
pub(super) struct Place {
    depth: usize,
    /// First among its siblings, or one of several alternatives.
    is_body: bool,
    in_digest: bool,
}

impl Place {
    pub(super) const TOP: Place = Place { depth: 0, is_body: true, in_digest: false };
}

impl Reader<'_> {
    pub(super) fn add_subject(&mut self, headers: &Headers) {
        if let Some(subject) = headers.get("subject") {
            let subject = unfolded(subject, self.cx, &mut self.undecodable);
            self.add_paragraph(&subject);
        }
    }

    /// Adds every part that is text, and attached mail. Of alternatives it adds all, since spam often
    /// hides behind an innocent plain version.
    pub(super) fn add_part(
        &mut self,
        headers: &Headers,
        body: &[u8],
        place: Place,
    ) -> Result<(), String> {
        if place.depth > limits::MIME_DEPTH {
            return Err(format!("its parts nest deeper than the limit of {}", limits::MIME_DEPTH));
        }
        let rules = self.cx.options.text_rules;
        let inner = Place { depth: place.depth + 1, ..Place::TOP };
        let as_shown = rules.reads_as_shown();
        let content_type = headers.typed("content-type");
        let disposition = headers.typed("content-disposition");
        let attribute = |name| content_type.as_ref().and_then(|typed| typed.attribute(name));
        let kind = content_type.as_ref().and_then(|typed| Some((typed.ctype(), typed.subtype()?)));
        let name =
            attribute("name").or(disposition.as_ref().and_then(|it| it.attribute("filename")));
        let is_mail = match kind {
            Some(("message", "rfc822" | "global")) => true,
            None => as_shown && place.in_digest,
            _ => as_shown && name.is_some_and(|name| paths::extension(name) == "eml"),
        };
        let is_attached =
            place.depth > 0 && disposition.as_ref().is_some_and(ContentType::is_attachment);
        if is_attached && !(is_mail && as_shown) {
            return Ok(());
        }
        if let (Some(("multipart", subtype)), Some(boundary)) = (kind, attribute("boundary")) {
            let mut parts = parts(body, boundary).peekable();
            let in_digest = subtype == "digest";
            if parts.peek().is_some() {
                return parts.enumerate().try_for_each(|(number, part)| {
                    let (headers, body) = Headers::of_part(part);
                    let is_body = number == 0 || subtype == "alternative";
                    self.add_part(&headers, body, Place { is_body, in_digest, ..inner })
                });
            }
        }

        // Older programs mark an attachment only by giving it a name.
        let is_named_file = place.depth > 0
            && disposition.is_none()
            && name.is_some()
            && !(place.is_body && as_shown);
        let content = || transfer::decode(body, headers, rules);
        let subtype = match kind {
            _ if is_mail => {
                let content = content();
                let (headers, body) = Headers::split(content.trim_ascii_start());
                // A line with no word, by which a classifier can tell whose text follows.
                if rules.sets_off_attached_mail() && !self.text.is_empty() {
                    self.add_paragraph(&"_".repeat(32));
                }
                self.add_subject(&headers);
                return self.add_part(&headers, body, inner);
            }
            Some(("text", subtype @ ("plain" | "html" | "enriched"))) if !is_named_file => {
                Some(subtype)
            }
            // If its boundary is missing, a multipart body is shown as plain text.
            None | Some(("multipart", _)) => None,
            Some(("text", _)) if place.depth == 0 => None,
            Some(_) => return Ok(()),
        };
        let content = content();
        let text = self.decoded(&content, attribute("charset"));
        let says =
            |name, value: &str| attribute(name).is_some_and(|own| own.eq_ignore_ascii_case(value));
        if subtype.map_or_else(|| html::is_page(&text), |subtype| subtype == "html") {
            self.add_paragraph(&html::to_text(&text, rules));
        } else if as_shown && says("format", "flowed") && says("delsp", "yes") {
            self.add_paragraph(&unflowed(&text));
        } else {
            self.add_paragraph(&text);
        }
        Ok(())
    }

    fn decoded<'a>(&mut self, bytes: &'a [u8], charset: Option<&str>) -> Cow<'a, str> {
        // Programs declare ASCII by default, whatever the text holds, so that is ignored.
        let declared =
            charset.filter(|name| !name.eq_ignore_ascii_case("us-ascii")).map(str::as_bytes);
        let common = declared.and_then(Encoding::for_label_no_replacement);
        // mail-parser knows more charsets, such as UTF-7, and is slower on those that both know.
        match declared.and_then(charset_decoder) {
            Some(decoder) if common.is_none() && self.cx.options.text_rules.reads_as_shown() => {
                let text = decoder(bytes);
                self.undecodable += replacements(&text);
                text.into()
            }
            _ => decode(bytes, common.unwrap_or(self.cx.encoding), &mut self.undecodable),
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

/// With `delsp=yes`, a space at the end of a line joins it to the next, even inside a word (RFC 3676).
fn unflowed(text: &str) -> String {
    let (mut joined, mut continues) = (String::new(), false);
    for line in text.lines() {
        let unquoted = line.trim_start_matches('>');
        let line = if continues { unquoted.strip_prefix(' ').unwrap_or(unquoted) } else { line };
        continues = line.ends_with(' ') && line != "-- " && unquoted != " ";
        joined.extend(if continues { [&line[..line.len() - 1], ""] } else { [line, "\n"] });
    }
    joined
}

/// What lies between the lines `--boundary`, up to `--boundary--` or the end.
pub(super) fn parts<'a>(
    body: &'a [u8],
    boundary: &str,
) -> impl Iterator<Item = &'a [u8]> + use<'a> {
    let marker = format!("--{boundary}");
    let length = marker.len();
    let marks = memmem::find_iter(body, &marker).into_owned();
    let mut marks = marks.filter(move |&at| {
        let after = &body[at + length..];
        let after = after.strip_prefix(b"--").unwrap_or(after);
        let starts_line = at == 0 || matches!(body[at - 1], b'\n' | b'\r');
        starts_line && after.first().is_none_or(u8::is_ascii_whitespace)
    });
    let mut mark = marks.next();
    std::iter::from_fn(move || {
        let after = mark.map(|at| at + length).filter(|&at| !body[at..].starts_with(b"--"))?;
        mark = marks.next();
        let part = body.get(after..mark.unwrap_or(body.len()))?;
        Some(&part[line_length(part)..])
    })
}
