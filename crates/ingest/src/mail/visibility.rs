//! Whether the text at some point of a page is shown, by attributes and inline styles alone.

/// Far deeper than a mail nests. Elements below that take after their parent.
const MOST_OPEN: usize = 256;

#[derive(Clone, Copy, Default)]
pub(super) struct Look {
    /// It takes no room, whatever its children say.
    pub is_gone: bool,
    // A child can undo these two. Many layouts set the font to 0 and then back.
    is_invisible: bool,
    is_tiny: bool,
}

impl Look {
    pub(super) fn is_shown(self) -> bool {
        !(self.is_gone || self.is_invisible || self.is_tiny)
    }

    fn with_style(mut self, style: &str) -> Look {
        let (mut is_undisplayed, mut is_clear, mut is_flat, mut is_clipped) = Default::default();
        // The last rule wins, and important ones come after the rest.
        let rules =
            |is_important| style.split(';').filter(move |rule| rule.contains('!') == is_important);
        for (property, value) in
            rules(false).chain(rules(true)).filter_map(|rule| rule.split_once(':'))
        {
            let value = value.split('!').next().unwrap_or_default().trim();
            let unit = value.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
            let number = value[..value.len() - unit.len()].parse::<f32>().ok();
            match (property.trim(), number) {
                ("display", _) => is_undisplayed = value == "none",
                ("opacity", _) => is_clear = number == Some(0.0),
                ("visibility", _) if value != "inherit" => {
                    self.is_invisible = matches!(value, "hidden" | "collapse")
                }
                ("font-size", Some(0.0)) => self.is_tiny = true,
                ("font-size", _) if matches!(unit, "em" | "%" | "inherit") => {}
                ("font-size", size) => {
                    self.is_tiny = matches!(unit, "px" | "pt") && size <= Some(1.0)
                }
                ("font", _) => self.is_tiny = false,
                ("height" | "max-height" | "width" | "max-width", Some(0.0)) => is_flat = true,
                ("overflow", _) => is_clipped = value == "hidden",
                _ => {}
            }
        }
        Look {
            is_gone: self.is_gone || is_undisplayed || is_clear || is_flat && is_clipped,
            ..self
        }
    }
}

/// A start tag, as far as it bears on what is shown.
pub(super) struct Element<'a> {
    pub name: &'a [u8],
    pub is_block: bool,
    pub is_hidden: bool,
    pub has_class: bool,
    pub style: &'a [u8],
}

/// The elements that are open, outermost first: name, whether it is a block, and look.
#[derive(Default)]
pub(super) struct Open(Vec<(Vec<u8>, bool, Look)>);

impl Open {
    pub(super) fn look(&self) -> Look {
        self.0.last().map(|open| open.2).unwrap_or_default()
    }

    /// Returns the element's own look.
    pub(super) fn start(&mut self, element: Element) -> Look {
        let Element { name, is_block, is_hidden, has_class, style } = element;
        while is_block
            && let Some(at) = self.0.iter().rposition(|open| open.1)
            && is_ended_by(&self.0[at].0, name)
        {
            self.0.truncate(at);
        }
        let mut look = self.look();
        look.is_gone |= is_hidden || name == b"template";
        // These may set the size again, and text is kept where there is doubt.
        look.is_tiny &= !(has_class || name == b"font" || name == b"table");
        if !style.is_empty() {
            look = look.with_style(&String::from_utf8_lossy(style).to_ascii_lowercase());
        }
        let is_void = matches!(
            name,
            b"br"
                | b"hr"
                | b"img"
                | b"input"
                | b"meta"
                | b"link"
                | b"area"
                | b"col"
                | b"wbr"
                | b"base"
                | b"embed"
                | b"source"
        );
        if !is_void && self.0.len() < MOST_OPEN {
            self.0.push((name.to_vec(), is_block, look));
        }
        look
    }

    /// Returns the element's own look.
    pub(super) fn end(&mut self, name: &[u8]) -> Look {
        let Some(at) = self.0.iter().rposition(|open| open.0 == name) else { return self.look() };
        let look = self.0[at].2;
        self.0.truncate(at);
        look
    }
}

/// HTML lets these end tags be left out.
fn is_ended_by(open: &[u8], block: &[u8]) -> bool {
    matches!(
        (open, block),
        (b"p", _) | (b"li", b"li") | (b"dt" | b"dd", b"dt" | b"dd") | (b"option", b"option")
    ) || matches!((open, block), (b"td" | b"th", b"td" | b"th" | b"tr") | (b"tr", b"tr"))
}
