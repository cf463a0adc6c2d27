//! Whether the text at some point of a page is shown, by attributes and inline styles alone.

/// Far deeper than real mail nests. Deeper elements inherit their parent's visibility.
const MOST_OPEN: usize = 256;
/// These have no content and no end tag.
const VOID_ELEMENTS: [&[u8]; 12] = [
    b"br", b"hr", b"img", b"input", b"meta", b"link", b"area", b"col", b"wbr", b"base", b"embed",
    b"source",
];

#[derive(Clone, Copy, Default)]
pub(super) struct Visibility {
    /// It is not rendered, and no child can undo that.
    pub is_removed: bool,
    // A child can undo these two. Many layouts set the font to 0 and then back.
    is_invisible: bool,
    is_tiny: bool,
}

impl Visibility {
    pub(super) fn is_shown(self) -> bool {
        !(self.is_removed || self.is_invisible || self.is_tiny)
    }

    fn with_style(mut self, style: &str) -> Visibility {
        let (mut is_undisplayed, mut is_transparent, mut is_zero_sized, mut is_clipped) =
            Default::default();
        // The last rule wins, and important ones come after the rest.
        let rules =
            |is_important| style.split(';').filter(move |rule| rule.contains('!') == is_important);
        let in_order = rules(false).chain(rules(true));
        for (property, value) in in_order.filter_map(|rule| rule.split_once(':')) {
            let value = value.split('!').next().unwrap_or_default().trim();
            let unit = value.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
            let number = value[..value.len() - unit.len()].parse::<f32>().ok();
            match (property.trim(), number) {
                ("display", _) => is_undisplayed = value == "none",
                ("opacity", _) => is_transparent = number == Some(0.0),
                ("visibility", _) if value != "inherit" => {
                    self.is_invisible = matches!(value, "hidden" | "collapse")
                }
                ("font-size", Some(0.0)) => self.is_tiny = true,
                ("font-size", _) if matches!(unit, "em" | "%" | "inherit") => {}
                ("font-size", size) => {
                    self.is_tiny = matches!(unit, "px" | "pt") && size <= Some(1.0)
                }
                ("font", _) => self.is_tiny = false,
                ("height" | "max-height" | "width" | "max-width", Some(0.0)) => {
                    is_zero_sized = true
                }
                ("overflow", _) => is_clipped = value == "hidden",
                _ => {}
            }
        }
        self.is_removed |= is_undisplayed || is_transparent || is_zero_sized && is_clipped;
        self
    }
}

/// The parts of a start tag that affect visibility.
pub(super) struct Element<'a> {
    pub name: &'a [u8],
    pub is_block: bool,
    pub is_hidden: bool,
    pub has_class: bool,
    pub style: &'a [u8],
}

/// The open elements, outermost first: name, whether it is a block, and visibility.
#[derive(Default)]
pub(super) struct OpenElements(Vec<(Vec<u8>, bool, Visibility)>);

impl OpenElements {
    pub(super) fn visibility(&self) -> Visibility {
        self.0.last().map(|open| open.2).unwrap_or_default()
    }

    /// Opens an element, and returns its visibility.
    pub(super) fn start(&mut self, element: Element) -> Visibility {
        let Element { name, is_block, is_hidden, has_class, style } = element;
        while is_block
            && let Some(at) = self.0.iter().rposition(|open| open.1)
            && is_ended_by(&self.0[at].0, name)
        {
            self.0.truncate(at);
        }
        let mut visibility = self.visibility();
        visibility.is_removed |= is_hidden || name == b"template";
        // These may reset the font size. When in doubt, text is kept.
        visibility.is_tiny &= !(has_class || name == b"font" || name == b"table");
        if !style.is_empty() {
            visibility =
                visibility.with_style(&String::from_utf8_lossy(style).to_ascii_lowercase());
        }
        if !VOID_ELEMENTS.contains(&name) && self.0.len() < MOST_OPEN {
            self.0.push((name.to_vec(), is_block, visibility));
        }
        visibility
    }

    /// Closes an element, and returns its visibility.
    pub(super) fn end(&mut self, name: &[u8]) -> Visibility {
        let Some(at) = self.0.iter().rposition(|open| open.0 == name) else {
            return self.visibility();
        };
        let visibility = self.0[at].2;
        self.0.truncate(at);
        visibility
    }
}

/// HTML lets these end tags be left out.
fn is_ended_by(open: &[u8], block: &[u8]) -> bool {
    matches!(
        (open, block),
        (b"p", _) | (b"li", b"li") | (b"dt" | b"dd", b"dt" | b"dd") | (b"option", b"option")
    ) || matches!((open, block), (b"td" | b"th", b"td" | b"th" | b"tr") | (b"tr", b"tr"))
}
