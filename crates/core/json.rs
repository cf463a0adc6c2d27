use serde::Serialize;
use spamlab_ingest::safe_to_print;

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
