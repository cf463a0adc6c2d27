//! Whether text has the colour of its background. A colour that is in doubt hides nothing.

use super::style_sheet::Declaration;

/// Of 255, in red, green and blue alike. #f0f0f0 on white is this close.
const UNSEEN_DIFFERENCE: f32 = 16.0;

/// Red, green, blue and opacity.
type Colour = [u8; 4];

/// `None` stands for a colour that is in doubt.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Colours {
    text: Option<Colour>,
    background: Option<Colour>,
}

impl Default for Colours {
    /// The text's colour is the mail program's, which suits whatever is behind it.
    fn default() -> Colours {
        Colours { text: None, background: Some([u8::MAX; 4]) }
    }
}

impl Colours {
    pub(super) const IN_DOUBT: Colours = Colours { text: None, background: None };

    pub(super) fn hide_text(self) -> bool {
        let (Some(text), Some(background)) = (self.text, self.background) else { return false };
        let opacity = f32::from(text[3]) / 255.0;
        (0..3).all(|part| {
            opacity * f32::from(text[part].abs_diff(background[part])) <= UNSEEN_DIFFERENCE
        })
    }

    /// For an element that does not inherit the text's colour, such as a link.
    pub(super) fn with_own_text_colour(self) -> Colours {
        Colours { text: None, ..self }
    }

    /// Those of a child with these declarations, the last of which wins.
    pub(super) fn of_child(self, declarations: &[&Declaration]) -> Colours {
        let (mut text, mut fill, mut has_picture, mut is_lifted) = (self.text, None, false, false);
        for Declaration { property, value, .. } in declarations {
            let is_picture = value.contains("url(") || value.contains("gradient");
            match &**property {
                "color" if value == "inherit" => text = self.text,
                "color" => text = colour(value),
                "background" => (fill, has_picture) = (Some(value), is_picture),
                "background-color" => fill = Some(value),
                "background-image" => has_picture = value != "none",
                "text-shadow" | "box-shadow" | "-webkit-text-stroke" | "fill" => {
                    has_picture |= value != "none"
                }
                "margin-top" => is_lifted |= value.starts_with('-'),
                "position" => is_lifted |= matches!(&**value, "absolute" | "fixed"),
                _ => {}
            }
        }
        let background = match fill
            .filter(|value| !matches!(value.as_str(), "none" | "transparent" | "inherit"))
        {
            _ if has_picture => None,
            Some(value) => {
                let found = colour(value).or_else(|| value.split_whitespace().find_map(colour));
                found.filter(|colour| colour[3] == u8::MAX)
            }
            // It may lie over anything.
            None if is_lifted => None,
            None => self.background,
        };
        Colours { text, background }
    }

    /// What is certain, if either may hold.
    pub(super) fn or(self, other: Colours) -> Colours {
        Colours {
            text: self.text.filter(|_| self.text == other.text),
            background: self.background.filter(|_| self.background == other.background),
        }
    }
}

fn colour(value: &str) -> Option<Colour> {
    csscolorparser::parse(value).ok().map(|colour| colour.to_rgba8())
}
