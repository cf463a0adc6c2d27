//! The elements that are open at some point of a page, and the styles that apply to each.

use std::cell::Cell;

use simplecss::{AttributeOperator, PseudoClass};
use spamlab_versions::TextRules;

use super::colours::Colours;
use super::style_sheet::{self, Declaration, Rule, StyleSheet};
use super::visibility::Visibility;

/// Far deeper than real mail nests. Deeper elements inherit their parent's visibility.
const MOST_OPEN: usize = 256;
/// Matching can take exponential time. After this many steps, no further element is styled by a rule.
const MOST_MATCHING_STEPS: usize = 4_000_000;
/// These have no content and no end tag.
const VOID_ELEMENTS: [&[u8]; 12] = [
    b"br", b"hr", b"img", b"input", b"meta", b"link", b"area", b"col", b"wbr", b"base", b"embed",
    b"source",
];

/// Each name and value, in lower case.
pub(super) type Attributes = Vec<(String, String)>;

/// The parts of a start tag that affect visibility.
pub(super) struct Element<'a> {
    pub name: &'a [u8],
    pub is_block: bool,
    pub style: &'a [u8],
    pub attributes: Attributes,
}

struct Open {
    name: Vec<u8>,
    is_block: bool,
    attributes: Attributes,
    visibility: Visibility,
}

pub(super) struct OpenElements<'a> {
    /// Outermost first.
    open: Vec<Open>,
    sheet: &'a StyleSheet<'a>,
    rules: TextRules,
    matching_steps: Cell<usize>,
    /// Whether a picture has come that later text may lie over.
    has_backdrop: bool,
}

impl<'a> OpenElements<'a> {
    pub(super) fn new(sheet: &'a StyleSheet<'a>, rules: TextRules) -> OpenElements<'a> {
        let mut elements = OpenElements {
            open: Vec::new(),
            sheet,
            rules,
            matching_steps: 0.into(),
            has_backdrop: false,
        };
        // Rules for these apply even where their tags are left out.
        for name in [b"html", b"body"].into_iter().filter(|_| !sheet.rules.is_empty()) {
            elements.start(Element { name, is_block: true, style: b"", attributes: Vec::new() });
        }
        elements
    }

    pub(super) fn visibility(&self) -> Visibility {
        let mut visibility = self.open.last().map(|open| open.visibility).unwrap_or_default();
        if self.sheet.is_incomplete
            || self.has_backdrop
            || self.open.len() == MOST_OPEN
            || self.has_given_up()
        {
            visibility.colours = Colours::IN_DOUBT;
        }
        visibility
    }

    /// Whether selectors may ask for any attribute.
    pub(super) fn has_rules(&self) -> bool {
        !self.sheet.rules.is_empty()
    }

    /// Opens an element, and returns its visibility.
    pub(super) fn start(
        &mut self,
        Element { name, is_block, style, attributes }: Element,
    ) -> Visibility {
        while is_block
            && let Some(at) = self.open.iter().rposition(|open| open.is_block)
            && is_ended_by(&self.open[at].name, name)
        {
            self.open.truncate(at);
        }
        let visibility = self.inherited(name, &attributes);
        let (own, inline) = (as_declarations(name, &attributes, self.rules), self.inline(style));
        let is_kept = !VOID_ELEMENTS.contains(&name) && self.open.len() < MOST_OPEN;
        self.open.push(Open { name: name.to_vec(), is_block, attributes, visibility });
        let visibility = self.styled(visibility, &own, &inline);
        self.has_backdrop |= name == b"img" && visibility.overflows && !visibility.is_removed;
        match self.open.last_mut().filter(|_| is_kept) {
            Some(open) => open.visibility = visibility,
            None => drop(self.open.pop()),
        }
        visibility
    }

    /// Closes an element, and returns its visibility.
    pub(super) fn end(&mut self, name: &[u8]) -> Visibility {
        let is_cell = |open: &Open| {
            self.rules.reads_style_sheets() && matches!(&open.name[..], b"td" | b"th")
        };
        // A stray end tag in a table's cell closes nothing outside the cell, unless it is the table's.
        let may_leave_cell = matches!(name, b"tr" | b"table" | b"tbody" | b"thead" | b"tfoot");
        let found = self
            .open
            .iter()
            .rposition(|open| open.name == name || !may_leave_cell && is_cell(open));
        let Some(at) = found.filter(|&at| self.open[at].name == name) else {
            return self.visibility();
        };
        let visibility = self.open[at].visibility;
        self.open.truncate(at);
        visibility
    }

    /// What an element gets from its parent. When in doubt, text is kept.
    fn inherited(&self, name: &[u8], attributes: &Attributes) -> Visibility {
        let has = |wanted: &str| attributes.iter().any(|(name, _)| name == wanted);
        let mut visibility = self.visibility();
        visibility.is_removed |=
            has("hidden") && !self.rules.reads_style_sheets() || name == b"template";
        let has_unread_class =
            has("class") && (!self.rules.reads_style_sheets() || self.sheet.is_incomplete);
        visibility.is_tiny &= !(has_unread_class || name == b"font" || name == b"table");
        if name == b"a" && has("href")
            || matches!(name, b"table" | b"button" | b"select" | b"textarea")
        {
            visibility.colours = visibility.colours.with_own_text_colour();
        }
        visibility
    }

    fn inline(&self, style: &[u8]) -> Vec<Declaration> {
        let style = String::from_utf8_lossy(style).to_ascii_lowercase();
        if self.rules.reads_style_sheets() {
            return style_sheet::declarations(&style);
        }
        let declaration = |text: &str| {
            let (property, value) = text.split_once(':')?;
            let value = value.split('!').next().unwrap_or_default().trim().into();
            Some(Declaration {
                property: property.trim().into(),
                value,
                is_important: text.contains('!'),
            })
        };
        style.split(';').filter_map(declaration).collect()
    }

    /// The last open element's visibility. What any screen would show is shown.
    fn styled(
        &self,
        inherited: Visibility,
        own: &[Declaration],
        inline: &[Declaration],
    ) -> Visibility {
        let element = Matched { elements: self, depth: self.open.len() - 1 };
        let matching = self.sheet.rules.iter().take_while(|_| !self.has_given_up());
        let (conditional, always): (Vec<&Rule>, Vec<&Rule>) = matching
            .filter(|rule| rule.selector.matches(&element))
            .partition(|rule| rule.is_conditional);
        let of_rules = always.iter().flat_map(|rule| &rule.declarations);
        let mut declarations = Vec::from_iter(own.iter().chain(of_rules).chain(inline));
        declarations.sort_by_key(|declaration| declaration.is_important);
        let on_its_screen = |rule: &&Rule| {
            self.count_steps(declarations.len());
            let all = Vec::from_iter(declarations.iter().copied().chain(&rule.declarations));
            inherited.of_child(&all, self.rules)
        };
        self.count_steps(declarations.len());
        let usual = inherited.of_child(&declarations, self.rules);
        conditional
            .iter()
            .take_while(|_| !self.has_given_up())
            .map(on_its_screen)
            .fold(usual, Visibility::or)
    }

    fn count_steps(&self, steps: usize) {
        self.matching_steps.update(|so_far| so_far + if self.has_rules() { steps } else { 0 });
    }

    fn has_given_up(&self) -> bool {
        self.matching_steps.get() > MOST_MATCHING_STEPS
    }
}

/// The declarations that an element's name and its attributes, such as `bgcolor`, stand for.
fn as_declarations(name: &[u8], attributes: &Attributes, rules: TextRules) -> Vec<Declaration> {
    let meant = attributes.iter().filter_map(|(attribute, value)| match (&**attribute, name) {
        ("hidden", _) => Some(("display", "none")),
        ("color", b"font") | ("text", b"body") => Some(("color", value.trim())),
        ("bgcolor", _) => Some(("background-color", value.trim())),
        ("background", _) => Some(("background-image", value.trim())),
        _ => None,
    });
    // A cell grows to fit, whatever size it is given.
    let of_cell = matches!(name, b"td" | b"th").then_some(("min-height", "auto"));
    let all =
        meant.chain(of_cell).filter(|(_, value)| rules.reads_style_sheets() && !value.is_empty());
    all.map(|(property, value)| Declaration {
        property: property.into(),
        value: value.into(),
        is_important: false,
    })
    .collect()
}

/// An open element, as a selector sees it.
#[derive(Clone, Copy)]
struct Matched<'a> {
    elements: &'a OpenElements<'a>,
    depth: usize,
}

impl Matched<'_> {
    fn open(&self) -> &Open {
        self.elements.count_steps(1);
        &self.elements.open[self.depth]
    }
}

impl simplecss::Element for Matched<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.elements.count_steps(1);
        let depth = self.depth.checked_sub(1).filter(|_| !self.elements.has_given_up())?;
        Some(Matched { depth, ..*self })
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        None
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.open().name == name.as_bytes()
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        let mut attributes = self.open().attributes.iter();
        attributes.any(|(own, value)| {
            self.elements.count_steps(value.len() / 32);
            own == name && operator.matches(value)
        })
    }

    fn pseudo_class_matches(&self, _: PseudoClass) -> bool {
        false
    }
}

/// HTML lets these end tags be left out.
fn is_ended_by(open: &[u8], block: &[u8]) -> bool {
    matches!(
        (open, block),
        (b"p", _) | (b"li", b"li") | (b"dt" | b"dd", b"dt" | b"dd") | (b"option", b"option")
    ) || matches!((open, block), (b"td" | b"th", b"td" | b"th" | b"tr") | (b"tr", b"tr"))
}
