//! A guess at whether the text in an element is shown. It need not be as good as a browser's: text
//! that is wrongly taken for hidden is still in the reading that leaves nothing out.

use super::style::Property::{self, *};
use super::style::Style;

/// In pixels, or any larger unit.
const OFF_THE_SCREEN: f32 = 999.0;
const UNSEEN_OPACITY: f32 = 0.05;
/// Of 255, in red, green and blue alike. #f0f0f0 on white is this close.
const UNSEEN_DIFFERENCE: f32 = 16.0;

/// Red, green, blue and opacity.
type Rgba = [u8; 4];

#[derive(Clone, Copy)]
pub(super) struct Appearance {
    /// It is not rendered, and no child can undo that.
    pub is_removed: bool,
    // A child can undo the rest. Many layouts set the font to 0 and then back.
    is_invisible: bool,
    pub is_tiny: bool,
    /// `None` is the mail program's own, which suits whatever is behind it.
    pub colour: Option<Rgba>,
    /// `None` for a picture.
    background: Option<Rgba>,
}

impl Appearance {
    pub(super) const OF_PAGE: Appearance = Appearance {
        is_removed: false,
        is_invisible: false,
        is_tiny: false,
        colour: None,
        background: Some([u8::MAX; 4]),
    };

    pub(super) fn is_shown(self) -> bool {
        !(self.is_removed || self.is_invisible || self.is_tiny || self.has_colour_of_background())
    }

    fn has_colour_of_background(self) -> bool {
        let (Some(text), Some(background)) = (self.colour, self.background) else { return false };
        let opacity = f32::from(text[3]) / 255.0;
        let difference = |part: usize| f32::from(text[part].abs_diff(background[part]));
        (0..3).all(|part| opacity * difference(part) <= UNSEEN_DIFFERENCE)
    }

    pub(super) fn of_child(self, style: &Style) -> Appearance {
        Appearance {
            is_removed: self.is_removed || is_removed(style),
            is_invisible: match style.get(Visibility) {
                "" | "inherit" => self.is_invisible,
                value => matches!(value, "hidden" | "collapse"),
            },
            is_tiny: match length(style.get(FontSize)) {
                _ if style.get(FontSize).split([' ', '/']).any(is_tiny_size) => true,
                (None, "" | "inherit") | (_, "em" | "%") => self.is_tiny,
                _ => false,
            },
            colour: match style.get(Color) {
                "" | "inherit" => self.colour,
                value => rgba(value),
            },
            background: match style.get(BackgroundColor) {
                _ if has_picture(style) => None,
                "" | "none" | "transparent" | "inherit" => self.background,
                value => rgba(value).or_else(|| value.split_whitespace().find_map(rgba)),
            },
        }
    }
}

fn is_removed(style: &Style) -> bool {
    let number = |property: Property| length(style.get(property)).0;
    let is_far = |property: Property| {
        let distance = style.get(property).strip_prefix('-').and_then(|rest| length(rest).0);
        distance >= Some(OFF_THE_SCREEN)
    };
    let has_no_size = [Height, MaxHeight, Width, MaxWidth].map(number).contains(&Some(0.0));
    let is_movable = !matches!(style.get(Position), "" | "static");
    style.get(Display) == "none"
        || number(Opacity).is_some_and(|opacity| opacity <= UNSEEN_OPACITY)
        || has_no_size && style.get(Overflow) == "hidden"
        || is_far(MarginLeft)
        || is_movable && (is_far(Left) || is_far(Top))
}

fn has_picture(style: &Style) -> bool {
    ["url(", "gradient"].iter().any(|sign| style.get(BackgroundImage).contains(sign))
}

/// The number that a value starts with, and its unit.
fn length(value: &str) -> (Option<f32>, &str) {
    let unit = value.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    (value[..value.len() - unit.len()].parse().ok(), unit)
}

fn is_tiny_size(word: &str) -> bool {
    matches!(length(word), (Some(..=1.0), "px" | "pt") | (Some(0.0), _))
}

fn rgba(value: &str) -> Option<Rgba> {
    csscolorparser::parse(value).ok().map(|colour| colour.to_rgba8())
}
