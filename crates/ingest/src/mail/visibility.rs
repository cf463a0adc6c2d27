//! Whether the text in an element is shown, by its style and its parent's.

use spamlab_versions::TextRules;

use super::colours::Colours;
use super::style_sheet::Declaration;

/// In pixels, or any larger unit.
const OFF_THE_SCREEN: f32 = -999.0;
const UNSEEN_OPACITY: f32 = 0.05;

#[derive(Clone, Copy, Default)]
pub(super) struct Visibility {
    /// It is not rendered, and no child can undo that.
    pub is_removed: bool,
    // A child can undo the rest. Many layouts set the font to 0 and then back.
    is_invisible: bool,
    pub is_tiny: bool,
    pub colours: Colours,
    /// It is in a box with no height that does not clip, so what follows may lie over it.
    pub overflows: bool,
}

impl Visibility {
    pub(super) fn is_shown(self) -> bool {
        !(self.is_removed || self.is_invisible || self.is_tiny || self.colours.hide_text())
    }

    /// As it is on whichever of two screens shows more.
    pub(super) fn or(self, other: Visibility) -> Visibility {
        Visibility {
            is_removed: self.is_removed && other.is_removed,
            is_invisible: self.is_invisible && other.is_invisible,
            is_tiny: self.is_tiny && other.is_tiny,
            colours: self.colours.or(other.colours),
            overflows: self.overflows || other.overflows,
        }
    }

    /// That of a child with these declarations, the last of which wins.
    pub(super) fn of_child(
        mut self,
        declarations: &[&Declaration],
        rules: TextRules,
    ) -> Visibility {
        let sees_more = rules.reads_style_sheets();
        let (mut is_undisplayed, mut is_transparent, mut is_clipped, mut is_movable) =
            Default::default();
        let (mut is_zero, mut is_far) = ([false; 4], [false; 3]);
        let (mut has_room, mut is_animated) = (false, false);
        for Declaration { property, value, .. } in declarations {
            let (number, unit) = length(value);
            let among = |names: &[&str]| names.iter().position(|name| name == property);
            match (&**property, number) {
                ("display", _) => is_undisplayed = value == "none",
                ("opacity", _) => {
                    let most = if sees_more { UNSEEN_OPACITY } else { 0.0 };
                    is_transparent = number.is_some_and(|opacity| opacity <= most)
                }
                ("visibility", _) if value != "inherit" => {
                    self.is_invisible = matches!(&**value, "hidden" | "collapse")
                }
                ("font-size", Some(0.0)) => self.is_tiny = true,
                ("font-size", Some(4.0..)) if sees_more && unit == "em" => self.is_tiny = false,
                ("font-size", Some(400.0..)) if sees_more && unit == "%" => self.is_tiny = false,
                ("font-size", _) if matches!(unit, "em" | "%" | "inherit") => {}
                ("font-size", size) => {
                    self.is_tiny = matches!(unit, "px" | "pt") && size <= Some(1.0)
                }
                ("font", _) => {
                    self.is_tiny = sees_more && value.split([' ', '/']).any(is_tiny_size)
                }
                ("overflow", _) => is_clipped = value == "hidden",
                ("min-height" | "min-width" | "flex" | "flex-grow", _) => {
                    has_room |= number != Some(0.0)
                }
                ("padding" | "padding-top" | "padding-bottom", _) => {
                    has_room |= value.contains('%')
                }
                ("animation" | "animation-name", _) => is_animated = value != "none",
                ("position", _) => is_movable = value != "static",
                _ => {
                    if let Some(side) = among(&["height", "max-height", "width", "max-width"]) {
                        is_zero[side] = number == Some(0.0) || is_zero[side] && !sees_more;
                    } else if let Some(offset) = among(&["margin-left", "left", "top"]) {
                        let distance = value.strip_prefix('-').and_then(|rest| length(rest).0);
                        is_far[offset] =
                            distance.is_some_and(|distance| -distance <= OFF_THE_SCREEN);
                    }
                }
            }
        }
        let is_empty = is_zero.contains(&true) && !(sees_more && has_room);
        self.is_removed |= is_undisplayed
            || is_empty && is_clipped
            || is_transparent && !(sees_more && is_animated);
        self.overflows |= is_empty;
        if sees_more {
            self.is_removed |= is_far[0] || is_movable && is_far.contains(&true);
            self.colours = self.colours.of_child(declarations);
        }
        self
    }
}

/// The number that a value starts with, and its unit.
fn length(value: &str) -> (Option<f32>, &str) {
    let unit = value.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    (value[..value.len() - unit.len()].parse().ok(), unit)
}

fn is_tiny_size(word: &str) -> bool {
    matches!(length(word), (Some(..=1.0), "px" | "pt") | (Some(0.0), ""))
}
