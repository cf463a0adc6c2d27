//! The CSS declarations that bear on what is shown.

use cssparser::{Delimiter, ParseError, Parser};
use strum::{EnumCount, EnumString};

/// A value is read again for each element that it applies to.
const LONGEST_VALUE: usize = 100;

/// Each is parsed from its name in CSS.
#[derive(Clone, Copy, EnumCount, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Property {
    Display,
    Opacity,
    Visibility,
    #[strum(serialize = "font-size", serialize = "font")]
    FontSize,
    Overflow,
    Height,
    MaxHeight,
    Width,
    MaxWidth,
    Position,
    Left,
    Top,
    MarginLeft,
    Color,
    BackgroundColor,
    BackgroundImage,
}

#[derive(Clone, Copy, Default)]
struct Declared<'a> {
    value: &'a str,
    is_important: bool,
}

/// The winning value of each property, in lower case. It is empty where none was declared.
#[derive(Clone, Copy, Default)]
pub(super) struct Style<'a>([Declared<'a>; Property::COUNT]);

impl<'a> Style<'a> {
    /// Reads declarations such as `color: red; top: 0`.
    pub(super) fn parse(parser: &mut Parser<'a>) -> Style<'a> {
        let mut style = Style::default();
        while !parser.is_exhausted() {
            let _ = parser.parse_until_after(Delimiter::Semicolon, |declaration| {
                let name = declaration.expect_ident_cloned()?;
                declaration.expect_colon()?;
                declaration.skip_whitespace();
                let start = declaration.position();
                while declaration.next().is_ok() {}
                let value = declaration.slice_from(start);
                if name == "background" {
                    style.set(Property::BackgroundColor, value);
                    style.set(Property::BackgroundImage, value);
                } else if let Ok(property) = name.parse() {
                    style.set(property, value);
                }
                Ok::<_, ParseError<()>>(())
            });
        }
        style
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().all(|declared| declared.value.is_empty())
    }

    pub(super) fn get(&self, property: Property) -> &'a str {
        self.0[property as usize].value
    }

    /// `text` is a value, perhaps with a comment or `!important` after it.
    pub(super) fn set(&mut self, property: Property, text: &'a str) {
        let end = text.find('!').into_iter().chain(text.find("/*")).fold(LONGEST_VALUE, usize::min);
        let value = text[..text.floor_char_boundary(end)].trim();
        self.0[property as usize].yield_to(Declared { value, is_important: text.contains('!') });
    }

    /// Applies a style that comes later in the cascade.
    pub(super) fn apply(&mut self, later: &Style<'a>) {
        for (earlier, later) in self.0.iter_mut().zip(later.0) {
            earlier.yield_to(later);
        }
    }
}

impl<'a> Declared<'a> {
    fn yield_to(&mut self, later: Declared<'a>) {
        if !later.value.is_empty() && (later.is_important || !self.is_important) {
            *self = later;
        }
    }
}
