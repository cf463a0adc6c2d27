//! The CSS declarations that bear on what is shown.

use cssparser::{Delimiter, ParseError, Parser};

/// A value is read again for each element that it applies to.
const LONGEST_VALUE: usize = 100;

#[derive(Clone, Copy)]
pub(super) enum Property {
    Display,
    Opacity,
    Visibility,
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
    Colour,
    BackgroundColour,
    BackgroundImage,
}

impl Property {
    const COUNT: usize = Property::BackgroundImage as usize + 1;

    /// Those that a declaration of this name sets.
    fn set_by(name: &str) -> &'static [Property] {
        use Property::*;
        match name {
            "display" => &[Display],
            "opacity" => &[Opacity],
            "visibility" => &[Visibility],
            "font-size" | "font" => &[FontSize],
            "overflow" => &[Overflow],
            "height" => &[Height],
            "max-height" => &[MaxHeight],
            "width" => &[Width],
            "max-width" => &[MaxWidth],
            "position" => &[Position],
            "left" => &[Left],
            "top" => &[Top],
            "margin-left" => &[MarginLeft],
            "color" => &[Colour],
            "background" => &[BackgroundColour, BackgroundImage],
            "background-color" => &[BackgroundColour],
            "background-image" => &[BackgroundImage],
            _ => &[],
        }
    }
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
                let properties = Property::set_by(declaration.expect_ident()?);
                declaration.expect_colon()?;
                declaration.skip_whitespace();
                let start = declaration.position();
                while declaration.next().is_ok() {}
                for &property in properties {
                    style.set(property, declaration.slice_from(start));
                }
                Ok::<_, ParseError<()>>(())
            });
        }
        style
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
        for (own, later) in self.0.iter_mut().zip(later.0) {
            own.yield_to(later);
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
