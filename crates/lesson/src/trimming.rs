//! Leaves out what the page has no room for.

/// At most `bytes` of `text`, ending between two words where it can.
pub(super) fn opening(text: &str, bytes: usize) -> &str {
    if text.len() <= bytes {
        return text;
    }
    let cut = &text[..text.floor_char_boundary(bytes)];
    cut.rfind(char::is_whitespace).filter(|&space| space > bytes / 2).map_or(cut, |end| &cut[..end])
}

#[cfg(test)]
mod tests {
    use super::opening;

    #[test]
    fn an_opening_splits_neither_a_word_nor_a_character() {
        assert_eq!(opening("claim your prize", 16), "claim your prize");
        assert_eq!(opening("claim your prize", 13), "claim your");
        assert_eq!(opening("恭喜中奖", 7), "恭喜");
    }
}
