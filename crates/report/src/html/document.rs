//! Puts a page together. Every value passes through [`escaped`] or [`inert_json`].

use base64::Engine;
use serde_json::Value;
use spamlab_corpus::Fingerprint;

use super::Options;
use super::assets::{Assets, SHELL};

pub(super) struct Document<'a> {
    pub(super) assets: &'a Assets,
    pub(super) title: String,
    /// Plain text for each `{{name}}` in the templates.
    pub(super) slots: Vec<(&'static str, String)>,
    /// What the scripts draw.
    pub(super) data: Value,
    pub(super) seed: u64,
    pub(super) fingerprint: Option<Fingerprint>,
    pub(super) split_fingerprint: Option<Fingerprint>,
}

impl Document<'_> {
    pub(super) fn finish(mut self, options: &Options) -> String {
        let (style, script) = (self.assets.style(), self.assets.script());
        let policy = format!(
            "default-src 'none'; style-src 'sha256-{}'; script-src 'sha256-{}'; base-uri 'none'; \
             form-action 'none'; require-trusted-types-for 'script'",
            hash(&style),
            hash(&script),
        );
        let named = |fingerprint: Option<Fingerprint>| {
            fingerprint.map(|whole| format!("{} ({whole})", whole.short())).unwrap_or_default()
        };
        let privacy = match options.redact {
            true => {
                "This page is redacted: it holds labels, counts and the commands' paths, and nothing \
                 from inside a message. Where a path held an address, PATH stands in its place."
            }
            false => {
                "This page may quote the mail that it was made from. For a copy to pass on, add --redact."
            }
        };
        self.slots.extend([
            ("title", self.title),
            ("command", options.without_addresses(&options.command)),
            ("seed", self.seed.to_string()),
            ("fingerprint", named(self.fingerprint)),
            ("split_fingerprint", named(self.split_fingerprint)),
            ("version", env!("CARGO_PKG_VERSION").to_owned()),
            ("privacy", privacy.to_owned()),
        ]);
        let mut markup: Vec<_> =
            self.slots.iter().map(|(name, text)| (*name, escaped(text))).collect();
        let body = filled(&self.assets.templates.concat(), &markup);
        let data = inert_json(&self.data);
        markup.extend([
            ("page_id", hash(&format!("{script}{data}"))),
            ("policy", policy),
            ("style", style),
            ("body", body),
            ("data", data),
            ("script", script),
        ]);
        filled(SHELL, &markup)
    }
}

/// In one pass, so that a label that looks like a slot is never filled in turn.
fn filled(template: &str, slots: &[(&str, String)]) -> String {
    let mut pieces = template.split("{{");
    let mut page = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once("}}").expect("our templates close every slot");
        let slot = slots.iter().find(|(known, _)| *known == name);
        page.extend([&slot.expect("our templates name only known slots").1, rest]);
    }
    page
}

fn escaped(text: &str) -> String {
    let mut markup = String::new();
    for character in text.chars() {
        match character {
            '&' => markup.push_str("&amp;"),
            '<' => markup.push_str("&lt;"),
            '>' => markup.push_str("&gt;"),
            '"' => markup.push_str("&quot;"),
            // A direction override in a label would reverse the sentence around it.
            '\0'..='\u{1F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => {
                markup.push(char::REPLACEMENT_CHARACTER);
            }
            _ => markup.push(character),
        }
    }
    markup
}

/// JSON in which no text can end the element that holds it.
fn inert_json(data: &Value) -> String {
    data.to_string().replace('<', "\\u003c").replace('>', "\\u003e")
}

fn hash(content: &str) -> String {
    base64::engine::general_purpose::STANDARD.encode(hmac_sha256::Hash::hash(content.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_never_read_as_a_slot_or_as_markup() {
        let slots = [("a", escaped("{{b}}<i>\"&")), ("b", "no".into())];
        assert_eq!(filled("<p>{{a}}</p>", &slots), "<p>{{b}}&lt;i&gt;&quot;&amp;</p>");
    }

    #[test]
    fn data_cannot_close_its_element_and_reads_back() {
        let data = Value::from("</script><!-- \\<");
        let json = inert_json(&data);
        assert!(!json.contains('<'));
        assert_eq!(serde_json::from_str::<Value>(&json).unwrap(), data);
    }
}
