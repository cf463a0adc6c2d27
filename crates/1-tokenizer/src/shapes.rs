//! Links, addresses, money and phone numbers: each becomes one word.

use std::ops::Range;
use std::sync::LazyLock;

use regex_automata::Input;
use regex_automata::dfa::Automaton;
use regex_automata::dfa::dense::DFA;
use regex_automata::dfa::regex::Regex;
use regex_automata::util::wire::AlignAs;

/// Finding one shape can mean reading to the end of the run, so a huge run needs a cap.
const MOST_SHAPES_IN_A_RUN: usize = 64;

/// A pattern that `build.rs` holds and has compiled.
macro_rules! compiled {
    ($name:literal) => {{
        static ALIGNED: &AlignAs<[u8], u32> = &AlignAs {
            _align: [],
            bytes: *include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".dfa")),
        };
        DFA::from_bytes(&ALIGNED.bytes).expect("the same crate wrote it").0
    }};
}

static SHAPE: LazyLock<Regex<DFA<&[u32]>>> = LazyLock::new(|| {
    Regex::builder().build_from_dfas(compiled!("shape"), compiled!("shape-reverse"))
});
static PHONE: LazyLock<DFA<&[u32]>> = LazyLock::new(|| compiled!("phone"));

/// A cheap pre-check, so that an ordinary word before a full stop skips the regular expression.
pub(crate) fn may_hold_one(run: &str) -> bool {
    let bytes = run.as_bytes();
    let has_currency = || bytes.iter().any(|&byte| byte == b'$' || !byte.is_ascii());
    bytes.windows(2).any(|pair| matches!(pair[0], b'.' | b'/') && pair[1].is_ascii_alphanumeric())
        || bytes.iter().any(u8::is_ascii_digit) && has_currency()
}

pub(crate) fn find(run: &str) -> impl Iterator<Item = Range<usize>> {
    SHAPE.find_iter(run).take(MOST_SHAPES_IN_A_RUN).map(|shape| {
        let bare = run[shape.range()].trim_end_matches(['.', ',', ';', ':', '!', '?']);
        shape.start()..shape.start() + bare.len()
    })
}

/// A link becomes its host, since paths differ for every reader. Money loses its thousands commas.
pub(crate) fn normalise(shape: &str, word: &mut String) {
    word.clear();
    let is_money = !shape.contains(|c: char| c.is_ascii_alphabetic() || c == '@');
    if is_money {
        for (index, part) in shape.split(',').enumerate() {
            let digits = part.bytes().take_while(u8::is_ascii_digit).count();
            word.extend((index > 0 && digits != 3).then_some('.'));
            word.push_str(part);
        }
        return;
    }
    let after_scheme = shape.split_once("://").filter(|(scheme, _)| !scheme.contains('.'));
    let authority = after_scheme.map_or(shape, |(_, rest)| rest).split(['/', '?', '#']).next();
    let mut name = authority.unwrap_or(shape);
    if after_scheme.is_some() {
        // In `http://bank.example@thief.example` the host is the thief's.
        name = name.rsplit('@').next().unwrap_or(name);
    }
    word.push_str(name.split([':', ',', ';']).next().unwrap_or(name));
    word.make_ascii_lowercase();
    if word.starts_with("www.") && word.len() > 4 {
        word.drain(..4);
    }
    if word.is_empty() {
        word.push_str(&shape.to_ascii_lowercase());
    }
}

/// The length of the phone number that `text` starts with; its digits go to `word`.
pub(crate) fn phone(text: &str, word: &mut String) -> Option<usize> {
    const FEWEST_DIGITS: usize = 7;
    let dialled = text.bytes().take(16).take_while(|b| b.is_ascii_digit() || b" +-.()".contains(b));
    if dialled.filter(u8::is_ascii_digit).count() < FEWEST_DIGITS {
        return None;
    }
    let number = &text[..PHONE.try_search_fwd(&Input::new(text)).ok()??.offset()];
    word.clear();
    word.extend(number.chars().filter(char::is_ascii_digit));
    (word.len() >= FEWEST_DIGITS).then_some(number.len())
}
