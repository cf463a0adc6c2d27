//! The charset that a mail declares for a text.

use std::borrow::Cow;

use encoding_rs::Encoding;
use mail_parser::decoders::charsets::map::charset_decoder;

use crate::ReadContext;
use crate::decode::{decode, replacements};

/// Programs declare ASCII by default, whatever the text holds, so that is ignored.
pub(super) fn declared(name: Option<&str>) -> Option<&str> {
    name.filter(|name| !name.eq_ignore_ascii_case("us-ascii"))
}

/// The charset in a `<meta>` tag near the start of a page. One that could be read as ASCII cannot
/// be UTF-16, whatever it says.
pub(super) fn in_meta_tag(page: &[u8]) -> Option<&'static str> {
    const BYTES_SEARCHED: usize = 4096;
    let start =
        String::from_utf8_lossy(&page[..page.len().min(BYTES_SEARCHED)]).to_ascii_lowercase();
    let mut tags = start.split("<meta").skip(1).filter_map(|tag| tag.split('>').next());
    let (_, value) = tags.find_map(|tag| tag.split_once("charset"))?;
    let name = value.split([' ', '=', '"', '\'', ';', '/']).find(|word| !word.is_empty());
    Some(Encoding::for_label_no_replacement(declared(name)?.as_bytes())?.output_encoding().name())
}

/// With no `charset`, or an unknown one, the text has the encoding of its source.
pub(super) fn decode_as<'a>(
    bytes: &'a [u8],
    charset: Option<&str>,
    cx: ReadContext,
    undecodable: &mut usize,
) -> Cow<'a, str> {
    let name = charset.map(str::as_bytes);
    let common = name.and_then(Encoding::for_label_no_replacement);
    // mail-parser knows more charsets, such as UTF-7, and is slower on those that both know.
    match name.and_then(charset_decoder) {
        Some(decoder) if common.is_none() => {
            let text = decoder(bytes);
            *undecodable += replacements(&text);
            text.into()
        }
        _ => decode(bytes, common.unwrap_or(cx.encoding), undecodable),
    }
}
