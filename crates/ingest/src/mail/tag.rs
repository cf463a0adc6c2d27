//! An HTML tag, and the bytes of one that is still being read.

const MOST_ATTRIBUTES: usize = 64;
/// Those that matter even where no selector asks for them.
const ALWAYS_KEPT: [&[u8]; 11] = [
    b"hidden",
    b"style",
    b"href",
    b"alt",
    b"value",
    b"type",
    b"color",
    b"text",
    b"bgcolor",
    b"background",
    b"media",
];

/// All in lower case.
#[derive(Default)]
pub(super) struct Tag {
    pub name: String,
    pub attributes: Vec<(String, String)>,
}

impl Tag {
    pub(super) fn attribute(&self, wanted: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == wanted).map(|(_, value)| &**value)
    }
}

#[derive(Default)]
pub(super) struct TagReader {
    pub name: Vec<u8>,
    pub is_end: bool,
    /// The attribute that is being read, and its value.
    pub attribute: Vec<u8>,
    pub value: Vec<u8>,
    /// Whether selectors may ask for any attribute.
    pub keeps_any_attribute: bool,
    tag: Tag,
}

impl TagReader {
    pub(super) fn end_attribute(&mut self) {
        let has_room = self.keeps_any_attribute && self.tag.attributes.len() < MOST_ATTRIBUTES;
        if has_room && !self.attribute.is_empty() || ALWAYS_KEPT.contains(&&self.attribute[..]) {
            let name = lower_case(&self.attribute);
            if self.tag.attribute(&name).is_none() {
                let spaces = self.value.iter_mut().filter(|byte| b"\n\r\t".contains(byte));
                spaces.for_each(|byte| *byte = b' ');
                self.tag.attributes.push((name, lower_case(&self.value)));
            }
        }
        self.attribute.clear();
        self.value.clear();
    }

    pub(super) fn finish(&mut self) -> Tag {
        self.end_attribute();
        Tag { name: lower_case(&self.name), ..std::mem::take(&mut self.tag) }
    }
}

/// The bytes are a whole name, value or style sheet of a decoded page, so they are UTF-8.
pub(super) fn lower_case(bytes: &[u8]) -> String {
    String::from_utf8(bytes.to_ascii_lowercase()).unwrap_or_default()
}
