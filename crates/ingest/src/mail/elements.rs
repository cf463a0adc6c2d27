//! The elements that are open at some point of a page, and how each appears.

use std::cell::Cell;

use cssparser::Parser;
use simplecss::{AttributeOperator, PseudoClass};

use super::appearance::Appearance;
use super::style::{Property, Style};
use super::style_sheet::StyleRule;
use super::tag::Tag;
use crate::paths::is_in;

/// Far deeper than real mail nests. Deeper elements appear as their parent does.
const MOST_OPEN: usize = 256;
/// Matching selectors can take exponential time, so a page gets this many steps for each of its
/// bytes. After that, no further element is styled by a rule.
const MATCHING_STEPS_PER_BYTE: usize = 32;

/// Whether an element has no content and no end tag.
#[rustfmt::skip]
fn is_void(name: &str) -> bool {
    matches!(name, "br" | "hr" | "img" | "input" | "meta" | "link" | "area" | "col" | "wbr" | "base"
        | "embed" | "source")
}

/// Whether a browser shows none of an element's text.
#[rustfmt::skip]
fn is_unrendered(name: &str) -> bool {
    matches!(name, "title" | "template" | "noembed" | "noframes" | "iframe" | "datalist" | "dialog"
        | "rp" | "audio" | "video" | "canvas" | "desc" | "metadata")
}

struct Open {
    tag: Tag,
    /// Whether its name makes it a block, which decides where an end tag may be left out.
    is_block: bool,
    element: Element,
}

/// How an element appears.
#[derive(Clone, Copy)]
pub(super) struct Element {
    pub appearance: Appearance,
    /// Whether its style puts it on a line of its own.
    pub is_styled_as_block: bool,
}

pub(super) struct OpenElements<'a> {
    /// Outermost first.
    open: Vec<Open>,
    rules: &'a [StyleRule<'a>],
    steps_left: Cell<usize>,
}

impl<'a> OpenElements<'a> {
    pub(super) fn new(rules: &'a [StyleRule<'a>], page_bytes: usize) -> OpenElements<'a> {
        let steps_left = Cell::new(page_bytes.saturating_mul(MATCHING_STEPS_PER_BYTE));
        let mut elements = OpenElements { open: Vec::new(), rules, steps_left };
        // Rules for these apply even where their tags are left out.
        for name in ["html", "body"] {
            elements.start(Tag { name: name.into(), ..Tag::default() }, true);
        }
        elements
    }

    /// How the text at this point appears.
    pub(super) fn appearance(&self) -> Appearance {
        self.open.last().map_or(Appearance::OF_PAGE, |open| open.element.appearance)
    }

    pub(super) fn start(&mut self, tag: Tag, is_block: bool) -> Element {
        while is_block
            && let Some(at) = self.open.iter().rposition(|open| open.is_block)
            && is_ended_by(&self.open[at].tag.name, &tag.name)
        {
            self.open.truncate(at);
        }
        let is_kept = !is_void(&tag.name) && self.open.len() < MOST_OPEN;
        let inherited = Element { appearance: self.inherited_by(&tag), is_styled_as_block: false };
        // Selectors look for it among the open elements.
        self.open.push(Open { tag, is_block, element: inherited });
        let depth = self.open.len() - 1;
        let style = self.style_at(depth);
        let mut element = inherited;
        if !style.is_empty() {
            let blocks = "block flex grid list-item table table-row table-cell";
            element.appearance = inherited.appearance.of_child(&style);
            element.is_styled_as_block = is_in(blocks, style.get(Property::Display));
        }
        self.open[depth].element = element;
        self.open.truncate(depth + usize::from(is_kept));
        element
    }

    /// `None` if no such element is open.
    pub(super) fn end(&mut self, name: &str) -> Option<Element> {
        // A stray end tag in a table's cell closes nothing outside the cell, unless it is the table's.
        let may_leave_cell = matches!(name, "tr" | "table" | "tbody" | "thead" | "tfoot");
        let ends_search = |open: &Open| {
            open.tag.name == name || !may_leave_cell && matches!(&*open.tag.name, "td" | "th")
        };
        let at =
            self.open.iter().rposition(ends_search).filter(|&at| self.open[at].tag.name == name)?;
        self.open.drain(at..).next().map(|open| open.element)
    }

    /// Some elements have a size or a colour of their own.
    fn inherited_by(&self, tag: &Tag) -> Appearance {
        let mut appearance = self.appearance();
        appearance.is_tiny &= !matches!(&*tag.name, "font" | "table");
        if matches!(&*tag.name, "a" | "table" | "button" | "select" | "textarea") {
            appearance.colour = None;
        }
        appearance
    }

    /// The cascade: an element's name and attributes, then the rules, then its `style`.
    fn style_at(&self, depth: usize) -> Style<'_> {
        let tag = &self.open[depth].tag;
        let mut style = style_of_attributes(tag);
        let rules = self.rules.iter().take_while(|_| self.take_steps(1));
        for rule in rules.filter(|rule| rule.selector.matches(&Matched { elements: self, depth })) {
            style.apply(&rule.style);
        }
        if let Some(inline) = tag.attribute("style") {
            style.apply(&Style::parse(&mut Parser::new(inline)));
        }
        style
    }

    /// Returns whether any are left.
    fn take_steps(&self, steps: usize) -> bool {
        self.steps_left.update(|left| left.saturating_sub(steps));
        self.steps_left.get() > 0
    }
}

/// The style that an element's name and its attributes, such as `bgcolor`, stand for.
fn style_of_attributes(tag: &Tag) -> Style<'_> {
    let mut style = Style::default();
    if is_unrendered(&tag.name) {
        style.set(Property::Display, "none");
    }
    for (attribute, value) in &tag.attributes {
        match (&**attribute, &*tag.name) {
            ("hidden", _) => style.set(Property::Display, "none"),
            ("color", "font") | ("text", "body") => style.set(Property::Color, value),
            ("bgcolor", _) => style.set(Property::BackgroundColor, value),
            ("background", _) if !value.is_empty() => style.set(Property::BackgroundImage, "url()"),
            _ => {}
        }
    }
    style
}

/// An open element, as a selector sees it.
#[derive(Clone, Copy)]
struct Matched<'a> {
    elements: &'a OpenElements<'a>,
    depth: usize,
}

impl simplecss::Element for Matched<'_> {
    fn parent_element(&self) -> Option<Self> {
        let depth = self.depth.checked_sub(1).filter(|_| self.elements.take_steps(1))?;
        Some(Matched { depth, ..*self })
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        None
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.elements.open[self.depth].tag.name == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        let tag = &self.elements.open[self.depth].tag;
        self.elements.take_steps(tag.attributes.len() / 8);
        let matches =
            |value: &str| self.elements.take_steps(1 + value.len() / 8) && operator.matches(value);
        tag.attribute(name).is_some_and(matches)
    }

    fn pseudo_class_matches(&self, _: PseudoClass) -> bool {
        false
    }
}

/// HTML lets these end tags be left out.
fn is_ended_by(open: &str, block: &str) -> bool {
    matches!(
        (open, block),
        ("p", _)
            | ("li", "li")
            | ("dt" | "dd", "dt" | "dd")
            | ("option", "option")
            | ("td" | "th", "td" | "th" | "tr")
            | ("tr", "tr")
    )
}
