//! The rules of a page's style sheets that bear on what is shown.

use cssparser::{Delimiter, ParseError, Parser, Token};
use simplecss::Selector;

/// Far more than real mail has. With more, none is used, since a later one may show what they hide.
const MOST_RULES: usize = 2000;
const MOST_NESTED: usize = 4;
const LONGEST_SELECTOR: usize = 300;
/// The start of each property that `visibility.rs` or `colours.rs` reads.
const PROPERTIES: [&str; 23] = [
    "animation",
    "box-shadow",
    "-webkit-text-stroke",
    "fill",
    "flex",
    "min-",
    "padding",
    "margin-top",
    "display",
    "opacity",
    "visibility",
    "font",
    "height",
    "max-",
    "width",
    "overflow",
    "color",
    "background",
    "text-shadow",
    "position",
    "left",
    "top",
    "margin-left",
];

/// In lower case.
#[derive(Clone)]
pub(super) struct Declaration {
    pub property: String,
    pub value: String,
    pub is_important: bool,
}

/// The text of a `style` element, and the `media` that it is for.
#[derive(Default)]
pub(super) struct Source {
    pub css: Vec<u8>,
    pub media: String,
}

pub(super) struct Rule<'a> {
    pub selector: Selector<'a>,
    specificity: [u8; 3],
    pub declarations: Vec<Declaration>,
    /// Whether it holds only on some screens, or only perhaps. It can then show text, but not hide it.
    pub is_conditional: bool,
}

#[derive(Default)]
pub(super) struct StyleSheet<'a> {
    /// The least specific first.
    pub rules: Vec<Rule<'a>>,
    /// Whether some of what styles the page could not be read.
    pub is_incomplete: bool,
    is_too_large: bool,
}

impl<'a> StyleSheet<'a> {
    /// Adds the rules of `css`, which is in lower case, if they are for a screen.
    pub(super) fn add(&mut self, css: &'a str, media: &str) {
        if let Some(is_conditional) = is_conditional(media) {
            let earlier = self.rules.len();
            self.add_rules(&mut Parser::new(css), is_conditional, 0);
            if self.rules.len() > earlier {
                self.rules.sort_by_key(|rule| rule.specificity);
            }
        }
    }

    fn add_rules(&mut self, parser: &mut Parser<'a>, is_conditional: bool, depth: usize) {
        while let Some(prelude) = self.next_prelude(parser) {
            let _ = parser.parse_nested_block(|block| {
                let condition = match prelude.strip_prefix("@media") {
                    Some(media) => self::is_conditional(media),
                    None => prelude.starts_with("@supports").then_some(true),
                };
                match condition {
                    Some(own) if depth < MOST_NESTED => {
                        self.add_rules(block, is_conditional || own, depth + 1)
                    }
                    _ if prelude.starts_with('@') => {}
                    _ => self.add_rule(prelude, declarations_in(block), is_conditional),
                }
                Ok::<_, ParseError<()>>(())
            });
        }
    }

    /// What stands before the next block.
    fn next_prelude(&mut self, parser: &mut Parser<'a>) -> Option<&'a str> {
        let mut start = None;
        loop {
            parser.skip_whitespace();
            let before = parser.position();
            match parser.next().ok()? {
                Token::CurlyBracketBlock => {
                    return Some(parser.slice(start.unwrap_or(before)..before).trim());
                }
                Token::Semicolon | Token::CDO | Token::CDC => start = None,
                Token::AtKeyword(name) if *name == "import" => self.is_incomplete = true,
                _ => start = start.or(Some(before)),
            }
        }
    }

    fn add_rule(
        &mut self,
        selectors: &'a str,
        declarations: Vec<Declaration>,
        is_conditional: bool,
    ) {
        for text in selectors.split(',').filter(|_| !declarations.is_empty()) {
            if self.is_too_large || self.rules.len() == MOST_RULES {
                (self.is_too_large, self.is_incomplete) = (true, true);
                return self.rules.clear();
            }
            let exact = Some(text.trim())
                .filter(|text| !is_conditional && is_certain(text))
                .and_then(Selector::parse);
            let is_conditional = exact.is_none();
            let Some(selector) = exact.or_else(|| widened(text)) else { continue };
            let declarations = declarations.clone();
            self.rules.push(Rule {
                specificity: selector.specificity(),
                selector,
                declarations,
                is_conditional,
            });
        }
    }
}

/// Whether the page's own tags decide what a selector matches. They do not if it depends on
/// siblings or a state, or on what a mail program adds: `tbody`, and Outlook's marks for dark mode.
fn is_certain(selector: &str) -> bool {
    let is_open = ["tbody", "[data-og"].iter().any(|added| selector.contains(added));
    selector.len() < LONGEST_SELECTOR && !selector.contains(['+', '~', ':', '\\']) && !is_open
}

/// One that matches all that `selector` might: its last type and classes alone.
fn widened(selector: &str) -> Option<Selector<'_>> {
    let last = selector.trim().rsplit([' ', '\n', '\t', '>', '+', '~']).next().unwrap_or_default();
    let start = last.split([':', '[']).next().unwrap_or_default();
    let is_plain =
        !start.contains(['\\', ']', ')']) && (1..LONGEST_SELECTOR).contains(&start.len());
    let start = is_plain.then_some(start);
    start.and_then(Selector::parse).or_else(|| Selector::parse("*"))
}

/// Whether rules for these media hold on some screens only. `None` if they hold on none.
fn is_conditional(media: &str) -> Option<bool> {
    match media.trim().trim_start_matches("only ") {
        "" | "all" | "screen" => Some(false),
        "print" | "speech" => None,
        _ => Some(true),
    }
}

/// Those of a `style` attribute, which is in lower case.
pub(super) fn declarations(style: &str) -> Vec<Declaration> {
    declarations_in(&mut Parser::new(style))
}

/// The last few of them, and the start of each value, since a rule is copied for each of its selectors.
fn declarations_in(parser: &mut Parser) -> Vec<Declaration> {
    const MOST: usize = 40;
    const LONGEST_VALUE: usize = 200;
    let mut all = Vec::new();
    while !parser.is_exhausted() {
        let declaration = parser.parse_until_after(Delimiter::Semicolon, |own| {
            let property = own.expect_ident()?.clone();
            own.expect_colon()?;
            own.skip_whitespace();
            let start = own.position();
            while own.next().is_ok() {}
            Ok::<_, ParseError<()>>((property, own.slice_from(start)))
        });
        if let Ok((property, text)) = declaration
            && PROPERTIES.iter().any(|start| property.starts_with(start))
        {
            let value = text
                .split('!')
                .next()
                .and_then(|value| value.split("/*").next())
                .unwrap_or_default()
                .trim();
            let value = value[..value.floor_char_boundary(LONGEST_VALUE)].to_owned();
            all.push(Declaration {
                property: property.to_string(),
                value,
                is_important: text.contains('!'),
            });
        }
    }
    all.split_off(all.len().saturating_sub(MOST))
}
