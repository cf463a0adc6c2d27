//! The HTML tag that is being read.

use super::elements::Attributes;

const MOST_ATTRIBUTES: usize = 64;
/// Those that matter even where no selector asks for them.
const ALWAYS_KEPT: [&[u8]; 9] =
    [b"hidden", b"class", b"href", b"color", b"text", b"bgcolor", b"background", b"media", b"rel"];

#[derive(Default)]
pub(super) struct Tag {
    pub name: Vec<u8>,
    pub is_end: bool,
    pub href: Vec<u8>,
    pub style: Vec<u8>,
    pub attributes: Attributes,
    /// The attribute that is being read.
    pub attribute: Vec<u8>,
    value: Vec<u8>,
}

impl Tag {
    pub(super) fn start(&mut self, is_end: bool) {
        self.is_end = is_end;
        self.attributes.clear();
        for bytes in
            [&mut self.name, &mut self.href, &mut self.style, &mut self.attribute, &mut self.value]
        {
            bytes.clear();
        }
    }

    pub(super) fn push_value(&mut self, piece: &[u8]) {
        match &self.attribute[..] {
            b"href" => self.href.extend_from_slice(piece),
            b"style" => self.style.extend_from_slice(piece),
            _ => self.value.extend_from_slice(piece),
        }
    }

    pub(super) fn end_attribute(&mut self, keeps_any: bool) {
        let has_room =
            keeps_any && !self.attribute.is_empty() && self.attributes.len() < MOST_ATTRIBUTES;
        let is_new = || self.attributes.iter().all(|(name, _)| name.as_bytes() != self.attribute);
        if (has_room || ALWAYS_KEPT.contains(&&self.attribute[..])) && is_new() {
            let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).to_ascii_lowercase();
            self.attributes
                .push((text(&self.attribute), text(&self.value).replace(['\n', '\r', '\t'], " ")));
        }
        self.attribute.clear();
        self.value.clear();
    }

    pub(super) fn value_of(&self, wanted: &str) -> &str {
        self.attributes.iter().find(|(name, _)| name == wanted).map_or("", |(_, value)| value)
    }

    pub(super) fn is_link(&self) -> bool {
        matches!(&self.name[..], b"a" | b"area")
    }
}
