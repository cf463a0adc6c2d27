//! Walks a mail's MIME parts and keeps what its reader would see.

use std::borrow::Cow;

use encoding_rs::Encoding;
use mail_parser::ContentType;
use mail_parser::decoders::charsets::map::charset_decoder;
use memchr::memmem;

use super::headers::{Headers, unfolded};
use super::{html, transfer};
use crate::decode::{decode, line_length, push_lines, replacements};
use crate::limits;

pub(super) struct Reader {
    /// For text that declares no charset, or an unknown one.
    pub encoding: &'static Encoding,
    pub undecodable: usize,
    pub text: String,
}

impl Reader {
    pub(super) fn add_subject(&mut self, headers: &Headers) {
        if let Some(subject) = headers.get("subject") {
            let subject = unfolded(subject, self.encoding, &mut self.undecodable);
            self.add_paragraph(&subject);
        }
    }

    /// Adds every part that is text. Of alternatives it adds all, since spam often hides behind
    /// an innocent plain version.
    pub(super) fn add_part(
        &mut self,
        headers: &Headers,
        body: &[u8],
        depth: usize,
    ) -> Result<(), String> {
        if depth > limits::MIME_DEPTH {
            return Err(format!("its parts nest deeper than the limit of {}", limits::MIME_DEPTH));
        }
        let content_type = headers.typed("content-type");
        let content_type = content_type.as_ref();
        let attribute = |name| content_type.and_then(|content_type| content_type.attribute(name));
        let disposition = headers.typed("content-disposition");
        if depth > 0 && disposition.as_ref().is_some_and(ContentType::is_attachment) {
            return Ok(());
        }
        let kind = content_type.and_then(|typed| Some((typed.ctype(), typed.subtype()?)));
        if let (Some(("multipart", _)), Some(boundary)) = (kind, attribute("boundary")) {
            let mut found = false;
            for part in parts(body, boundary) {
                let (headers, body) = Headers::of_part(part);
                self.add_part(&headers, body, depth + 1)?;
                found = true;
            }
            if found {
                return Ok(());
            }
        }

        // Older programs mark an attachment only by giving it a name.
        let is_named_file = depth > 0 && disposition.is_none() && attribute("name").is_some();
        let content = || transfer::decode(body, headers.get("content-transfer-encoding"));
        match kind {
            Some(("message", "rfc822" | "global")) => {
                let content = content();
                let (headers, body) = Headers::split(content.trim_ascii_start());
                self.add_subject(&headers);
                self.add_part(&headers, body, depth + 1)?;
            }
            Some(("text", subtype @ ("plain" | "html" | "enriched"))) if !is_named_file => {
                self.add_text(&content(), attribute("charset"), Some(subtype));
            }
            // With its boundary missing, a multipart body is shown as it stands.
            None | Some(("multipart", _)) => self.add_text(&content(), attribute("charset"), None),
            Some(("text", _)) if depth == 0 => {
                self.add_text(&content(), attribute("charset"), None)
            }
            Some(_) => {}
        }
        Ok(())
    }

    fn add_text(&mut self, bytes: &[u8], charset: Option<&str>, subtype: Option<&str>) {
        // ASCII is the charset that programs declare without looking.
        let declared =
            charset.filter(|name| !name.eq_ignore_ascii_case("us-ascii")).map(str::as_bytes);
        // mail-parser knows more charsets, such as UTF-7, and is slower on those that both know.
        let text = match (
            declared.and_then(Encoding::for_label_no_replacement),
            declared.and_then(charset_decoder),
        ) {
            (None, Some(decoder)) => {
                let text = decoder(bytes);
                self.undecodable += replacements(&text);
                Cow::Owned(text)
            }
            (named, _) => decode(bytes, named.unwrap_or(self.encoding), &mut self.undecodable),
        };
        if subtype.map_or_else(|| html::is_page(&text), |subtype| subtype == "html") {
            self.add_paragraph(&html::to_text(&text));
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

/// What lies between the lines `--boundary`, up to `--boundary--` or the end.
fn parts<'a>(body: &'a [u8], boundary: &str) -> impl Iterator<Item = &'a [u8]> {
    let marker = format!("--{boundary}");
    let length = marker.len();
    let marks = memmem::find_iter(body, &marker).into_owned();
    let mut marks = marks.filter(move |&at| {
        let after = &body[at + length..];
        (at == 0 || matches!(body[at - 1], b'\n' | b'\r'))
            && after
                .strip_prefix(b"--")
                .unwrap_or(after)
                .first()
                .is_none_or(u8::is_ascii_whitespace)
    });
    let mut mark = marks.next();
    std::iter::from_fn(move || {
        let after = mark.map(|at| at + length).filter(|&at| !body[at..].starts_with(b"--"))?;
        mark = marks.next();
        let part = body.get(after..mark.unwrap_or(body.len()))?;
        Some(&part[line_length(part)..])
    })
}
