//! The rules of a page's style sheets that hold on every screen.

use cssparser::{ParseError, Parser, Token};
use simplecss::Selector;

use super::style::Style;

/// Far more than real mail has. Later ones are not read.
const MOST_RULES: usize = 2000;
const MOST_NESTED: usize = 4;
const LONGEST_SELECTOR: usize = 300;

pub(super) struct StyleRule<'a> {
    pub selector: Selector<'a>,
    pub style: Style<'a>,
}

/// The rules of `sheets`, which are in lower case. The least specific come first.
pub(super) fn rules_of(sheets: &[String]) -> Vec<StyleRule<'_>> {
    let mut rules = Vec::new();
    for css in sheets {
        add_rules(&mut rules, &mut Parser::new(css), 0);
    }
    rules.sort_by_cached_key(|rule| rule.selector.specificity());
    rules
}

pub(super) fn is_for_every_screen(media: &str) -> bool {
    matches!(media.trim().trim_start_matches("only "), "" | "all" | "screen")
}

fn add_rules<'a>(rules: &mut Vec<StyleRule<'a>>, parser: &mut Parser<'a>, depth: usize) {
    while let Some(prelude) = next_prelude(parser) {
        let _ = parser.parse_nested_block(|block| {
            if prelude.strip_prefix("@media").is_some_and(is_for_every_screen)
                && depth < MOST_NESTED
            {
                add_rules(rules, block, depth + 1);
            } else if !prelude.starts_with('@') {
                let style = Style::parse(block);
                let texts = prelude.split(',').filter(|text| text.len() < LONGEST_SELECTOR);
                let selectors = texts.filter_map(Selector::parse).take(MOST_RULES - rules.len());
                rules.extend(selectors.map(|selector| StyleRule { selector, style }));
            }
            Ok::<_, ParseError<()>>(())
        });
    }
}

/// What stands before the next block.
fn next_prelude<'a>(parser: &mut Parser<'a>) -> Option<&'a str> {
    let mut start = None;
    loop {
        parser.skip_whitespace();
        let before = parser.position();
        match parser.next().ok()? {
            Token::CurlyBracketBlock => {
                return Some(parser.slice(start.unwrap_or(before)..before).trim());
            }
            Token::Semicolon | Token::CDO | Token::CDC => start = None,
            _ => start = start.or(Some(before)),
        }
    }
}
