use serde::Serialize;

/// A result as the command prints it with `--json`.
///
/// # Panics
/// If `value` has a map whose keys are not text. No result of spamlab's has.
pub fn to_json(value: &impl Serialize) -> String {
    safe_to_print(serde_json::to_string_pretty(value).expect("every key is text"))
}

/// The same on one line, for JSON Lines.
pub fn to_json_line(value: &impl Serialize) -> String {
    safe_to_print(serde_json::to_string(value).expect("every key is text"))
}

/// JSON escapes only the first 32 control characters, and a terminal obeys some later ones too.
pub(crate) fn safe_to_print(json: String) -> String {
    let is_control = |c: char| matches!(c, '\u{7F}'..='\u{9F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    if !json.contains(is_control) {
        return json;
    }
    json.chars()
        .map(|c| if is_control(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() })
        .collect()
}
