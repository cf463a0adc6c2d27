//! A defence against padding. Ordinary text around a spam outweighs it, so the most spam-like
//! stretch of a long message is also scored, as if it were all of the message.

use std::ops::Range;

use spamlab_splitter::Query;

use super::features::{Features, HEADER_NGRAMS, TEXT_NGRAMS};
use super::plane::toward;
use super::quotes;
use super::weights::Linear;

/// A stretch is a whole number of steps, each of about this many bytes.
const STEP_BYTES: usize = 100;
/// Shorter stretches of real mail, such as a sponsor's line, too often look like spam.
const FEWEST_STEPS: usize = 4;
const MOST_STEPS: usize = 10;
const MOST_BYTES_SEARCHED: usize = 1 << 20;
/// It is the worst of many stretches, so its margin counts for this much less.
const DISCOUNT: f32 = 0.7;

/// A part of a message that is clearly spam, and more so than the whole.
pub(super) struct Stretch {
    pub(super) text: String,
    pub(super) places: Features,
    /// Its margin on the side of spam, after the discount. It is above 0.
    pub(super) lead: f32,
}

impl Linear {
    /// The places of a query's features, and any stretch that is more like spam than the whole.
    pub(super) fn read(&self, query: &Query) -> (Features, Option<Stretch>) {
        let whole = self.known.places(&self.hashing.features(query));
        let stretch = self.spam.and_then(|spam| {
            StretchSearch { linear: self, toward_spam: toward(spam), whole: &whole }.run(query)
        });
        (whole, stretch)
    }
}

/// Looks in a message whose features are at the places `whole`.
struct StretchSearch<'a> {
    linear: &'a Linear,
    /// The sign of the margin on the side of spam.
    toward_spam: f32,
    whole: &'a Features,
}

impl StretchSearch<'_> {
    /// What the message quotes or forwards is not its sender's own, and is left out. One that is
    /// clearly spam as a whole is not searched.
    fn run(&self, query: &Query) -> Option<Stretch> {
        if self.lead(self.whole) >= DISCOUNT {
            return None;
        }
        let text = query.visible_text();
        let text = &text[..text.floor_char_boundary(MOST_BYTES_SEARCHED)];
        // Few messages have any such stretch, so only those are searched for forwards.
        let found = self.worst_in(text).filter(|_| !quotes::is_forward(text))?;
        let starts_as_spam = |start: &usize| {
            let rest = &text[*start..];
            self.lead(&self.places(&rest[..rest.floor_char_boundary(MOST_STEPS * STEP_BYTES)]))
                > 0.0
        };
        match quotes::starts_of_other_mail(text).find(starts_as_spam) {
            Some(start) => self.worst_in(&text[..start]),
            None => Some(found),
        }
    }

    fn worst_in(&self, text: &str) -> Option<Stretch> {
        if text.len() <= FEWEST_STEPS * STEP_BYTES {
            return None;
        }
        let unquoted = quotes::without_quoted_lines(text);
        let text = &unquoted[self.likeliest(&unquoted)?];
        let places = self.places(text);
        // A bias towards spam is no evidence against one stretch of many.
        let bias = (self.toward_spam * self.linear.planes[0].1).max(0.0);
        let lead = self.lead(&places) - bias - DISCOUNT;
        (lead > 0.0 && lead > self.lead(self.whole)).then(|| Stretch {
            text: text.trim().to_owned(),
            places,
            lead,
        })
    }

    /// By n-grams alone, whose sums over steps give every stretch's margin at little cost.
    fn likeliest(&self, text: &str) -> Option<Range<usize>> {
        let Linear { hashing, known, importance, planes, .. } = self.linear;
        let sums = |step: &Range<usize>| {
            let places = known.numbers(&hashing.ngrams(&TEXT_NGRAMS, &text[step.clone()]));
            (self.toward_spam * planes[0].0.sum(&places), importance.sum(&places))
        };
        let steps = steps(text);
        let sums: Vec<_> = steps.iter().map(sums).collect();
        let mut highest = f32::NEG_INFINITY;
        let mut likeliest = None;
        for first in 0..steps.len() {
            let mut weight = 0.0;
            let mut importance = 0.0;
            for (last, count) in (first..steps.len()).zip(1..=MOST_STEPS) {
                weight += sums[last].0;
                importance += sums[last].1;
                if count >= FEWEST_STEPS && importance > 0.0 && weight / importance.sqrt() > highest
                {
                    highest = weight / importance.sqrt();
                    likeliest = Some(steps[first].start..steps[last].end);
                }
            }
        }
        likeliest
    }

    /// This text's features, plus the message's header features.
    fn places(&self, text: &str) -> Features {
        let mut places = self.linear.known.places(&self.linear.hashing.features_of_text(text));
        places.0[HEADER_NGRAMS.part].clone_from(&self.whole.0[HEADER_NGRAMS.part]);
        places
    }

    fn lead(&self, places: &Features) -> f32 {
        self.toward_spam * self.linear.margin(0, places, self.linear.scales(places))
    }
}

/// They end at a space, where there is one near.
fn steps(text: &str) -> Vec<Range<usize>> {
    let mut steps = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let least = text.ceil_char_boundary(start + STEP_BYTES);
        let to_space =
            text.as_bytes()[least..].iter().take(STEP_BYTES).position(|&byte| byte == b' ');
        let end = least + to_space.unwrap_or(0);
        steps.push(start..end);
        start = end;
    }
    steps
}
