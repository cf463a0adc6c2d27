//! The word rules for ASCII, which is most of most mail. They agree with [`crate::unicode`].

use std::ops::Range;

pub(crate) fn words(text: &str, buffer: &mut String, found: &mut impl FnMut(&str, Range<usize>)) {
    let bytes = text.as_bytes();
    let mut start = 0;
    while start < bytes.len() {
        let mut end = start;
        let mut has_capital = false;
        while end < bytes.len() && (bytes[end].is_ascii_alphanumeric() || joins(bytes, end)) {
            has_capital |= bytes[end].is_ascii_uppercase();
            end += 1;
        }
        if has_capital {
            buffer.clear();
            buffer.push_str(&text[start..end]);
            buffer.make_ascii_lowercase();
            found(buffer, start..end);
        } else if end > start {
            found(&text[start..end], start..end);
        }
        if bytes.get(end) == Some(&b'$') {
            found("$", end..end + 1);
        }
        start = end + 1;
    }
}

/// Whether the mark at `at` belongs inside a word, as in `don't` and `3.14`.
pub(crate) fn joins(bytes: &[u8], at: usize) -> bool {
    let is_letter = |byte: u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    match bytes.get(at.wrapping_sub(1)..at + 2) {
        Some(&[before, b'\'', after]) => is_letter(before) && is_letter(after),
        Some(&[before, b'.' | b',', after]) => before.is_ascii_digit() && after.is_ascii_digit(),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 3000, ..Default::default() })]
        #[test]
        fn agrees_with_the_unicode_rules(text in "[aZ19'.,:;_$!\"-]{0,12}|[!-~]{0,12}") {
            let (mut fast, mut general) = (Vec::new(), Vec::new());
            super::words(&text, &mut String::new(), &mut |w, at| fast.push((w.to_owned(), at)));
            crate::unicode::words(&text, &mut String::new(), &mut |w, at| general.push((w.to_owned(), at)));
            prop_assert_eq!(fast, general);
        }
    }
}
