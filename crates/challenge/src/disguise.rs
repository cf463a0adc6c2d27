//! The names and forms that the leaks take under one seed.

use spamlab_random::Random;

const FILTERS: [&str; 6] =
    ["mailguard", "postwall", "inboxshield", "sievegate", "relaywatch", "mxsentry"];
const RULES: [&str; 8] = [
    "bulksig",
    "badrelay",
    "forgedhelo",
    "oddenvelope",
    "lowrep",
    "burstrate",
    "nodkim",
    "dynaddr",
];
const BRACKETS: [[&str; 2]; 4] = [["[", "]"], ["***", "***"], ["{", "}"], ["((", "))"]];
const COLUMNS: [(&str, &[&str]); 8] = [
    ("review_minutes", &["2", "3", "4", "5", "6", "8"]),
    ("reports", &["1", "2", "3"]),
    ("days_in_queue", &["2", "3", "4", "5"]),
    ("case_priority", &["1", "2", "3"]),
    ("desk", &["north", "south"]),
    ("queue", &["q2", "q4"]),
    ("ticket_state", &["closed", "merged"]),
    ("retention", &["short", "purge"]),
];

pub(crate) struct Disguise {
    /// The same on every message, so that a spreadsheet's find and replace removes it.
    pub(crate) tag: String,
    pub(crate) column: &'static str,
    pub(crate) values: &'static [&'static str],
    pub(crate) first_id: usize,
    /// Whether the training rows stand in the order of their ids.
    pub(crate) is_sorted: bool,
}

impl Disguise {
    pub(crate) fn new(seed: u64) -> Disguise {
        let mut random = Random::new(seed, "disguise");
        let mut rules = RULES;
        random.shuffle(&mut rules);
        let filter = FILTERS[random.below(FILTERS.len())];
        let [open, close] = BRACKETS[random.below(BRACKETS.len())];
        let (column, values) = COLUMNS[random.below(COLUMNS.len())];
        Disguise {
            tag: format!("{open}{filter} {}{close}", rules[..4].join(" ")),
            column,
            values,
            // Far above any row number, so that a table's index is never taken for an id.
            first_id: 100_000 + random.below(700_000),
            is_sorted: random.below(2) == 0,
        }
    }
}
