//! What `linear` sees of a message: its words, and the character n-grams of the start of its text
//! and of its headers.
//!
//! The n-grams catch what words miss: `v1agra`, `!!!`, the shape of a phone number or of a message
//! id. Every feature is hashed to a slot. Saved weights depend on all of this, so a change needs a
//! new model format.

use std::cell::RefCell;
use std::ops::Range;

use spamlab_splitter::Query;
use xxhash_rust::xxh3::xxh3_64;

/// The kinds of feature: words, n-grams of the text, and n-grams of the headers.
pub(super) const PARTS: usize = 3;
const MOST_BITS: u32 = 20;
/// Bounds memory: with very many labels, features share fewer slots.
const MOST_WEIGHTS_IN_A_PART: usize = 1 << 24;
/// So that a few long signatures do not crowd out the other headers.
const HEADER_LINE_BYTES: usize = 100;

pub(super) type Slot = u32;

/// A message's distinct slots in each part, or their places among the known ones.
#[derive(Clone)]
pub(super) struct Features(pub(super) [Vec<Slot>; PARTS]);

impl Features {
    pub(super) fn len(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }
}

/// Which n-grams a part is made of.
pub(super) struct Ngrams {
    pub(super) part: usize,
    lengths: &'static [usize],
    opening_bytes: usize,
}

pub(super) const TEXT_NGRAMS: Ngrams = Ngrams { part: 1, lengths: &[3, 5], opening_bytes: 1000 };
/// On SpamAssassin's training mail, these lowered the errors in grouped folds and raised them in a
/// split by time. They are kept because they also help online. N-grams of HTML markup made no
/// difference, and are not used.
pub(super) const HEADER_NGRAMS: Ngrams = Ngrams { part: 2, lengths: &[4], opening_bytes: 4000 };

/// Each part has a range of slots to itself.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Hashing {
    bits: u32,
    reads_headers: bool,
}

thread_local! {
    /// A bit for each slot of one part, all clear between messages.
    static TAKEN: RefCell<Vec<u64>> = RefCell::new(vec![0; (1 << MOST_BITS) / 64]);
}

impl Hashing {
    pub(super) fn new(classes: usize, reads_headers: bool) -> Hashing {
        let bits = (MOST_WEIGHTS_IN_A_PART / classes.max(1)).ilog2().min(MOST_BITS);
        Hashing { bits, reads_headers }
    }

    /// The slot after each part's last.
    pub(super) fn part_ends(self) -> [usize; PARTS] {
        std::array::from_fn(|part| ((part + 1) << self.bits).min(self.slots()))
    }

    pub(super) fn slots(self) -> usize {
        (if self.reads_headers { PARTS } else { PARTS - 1 }) << self.bits
    }

    pub(super) fn word(self, word: &str) -> Slot {
        (xxh3_64(word.as_bytes()) >> (64 - self.bits)) as Slot
    }

    pub(super) fn features(self, query: &Query) -> Features {
        Features([
            in_order(query.spelled().map(|word| self.word(word)).collect()),
            self.ngrams(&TEXT_NGRAMS, &query.visible_text()),
            self.ngrams(&HEADER_NGRAMS, &self.header_text(query)),
        ])
    }

    /// Those of a message that is just this text.
    pub(super) fn features_of_text(self, text: &str) -> Features {
        let mut words = Vec::new();
        spamlab_tokenizer::for_each_word(text, |word, _| words.push(self.word(word)));
        Features([in_order(words), self.ngrams(&TEXT_NGRAMS, text), Vec::new()])
    }

    pub(super) fn ngrams(self, ngrams: &Ngrams, text: &str) -> Vec<Slot> {
        self.distinct_ngrams(ngrams, &ngrams.opening(text, |_, _| ()), |_| ())
    }

    /// The start of each header.
    pub(super) fn header_text(self, query: &Query) -> String {
        let lines = query.headers.lines().take_while(|_| self.reads_headers);
        let starts = lines.map(|line| &line[..line.floor_char_boundary(HEADER_LINE_BYTES)]);
        starts.flat_map(|start| [start, "\n"]).collect()
    }

    /// The distinct slots of the n-grams. Calls `found` with each one's first place in `opening`.
    pub(super) fn distinct_ngrams(
        self,
        ngrams: &Ngrams,
        opening: &[u8],
        mut found: impl FnMut(Range<usize>),
    ) -> Vec<Slot> {
        let mut slots = vec![0; opening.len() * ngrams.lengths.len()];
        let mut count = 0;
        let first_slot = (ngrams.part << self.bits) as Slot;
        TAKEN.with_borrow_mut(|taken| {
            for &length in ngrams.lengths {
                let mut window = 0_u64;
                for (byte, end) in opening.iter().zip(1..) {
                    window = (window << 8 | u64::from(*byte)) & ((1 << (8 * length)) - 1);
                    if end < length {
                        continue;
                    }
                    let slot = (scramble(window) >> (64 - self.bits)) as Slot;
                    let limb = &mut taken[slot as usize / 64];
                    let bit = 1 << (slot % 64);
                    // Written unconditionally, to avoid a branch.
                    let is_new = *limb & bit == 0;
                    *limb |= bit;
                    slots[count] = slot;
                    count += usize::from(is_new);
                    if is_new {
                        found(end - length..end);
                    }
                }
            }
            slots.truncate(count);
            for slot in &mut slots {
                taken[*slot as usize / 64] = 0;
                *slot |= first_slot;
            }
        });
        slots
    }
}

/// Sums are taken in this order, so it must not depend on how words were numbered.
fn in_order(mut words: Vec<Slot>) -> Vec<Slot> {
    words.sort_unstable();
    words.dedup();
    words
}

fn scramble(ngram: u64) -> u64 {
    let once = ngram.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (once ^ once >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}

impl Ngrams {
    /// The start of `text` with ASCII in lower case, every digit as 0 and single spaces. Calls
    /// `passed` with each piece between spaces, and where it ends in the result.
    pub(super) fn opening<'a>(
        &self,
        text: &'a str,
        mut passed: impl FnMut(&'a str, usize),
    ) -> Vec<u8> {
        let plain = |byte: u8| if byte.is_ascii_digit() { b'0' } else { byte.to_ascii_lowercase() };
        let mut opening = Vec::with_capacity(self.opening_bytes.min(text.len() + 2));
        for piece in text.split_ascii_whitespace() {
            opening.push(b' ');
            opening.extend(piece.bytes().take(self.opening_bytes - opening.len()).map(plain));
            passed(piece, opening.len());
            if opening.len() == self.opening_bytes {
                return opening;
            }
        }
        opening.push(b' ');
        opening
    }
}
