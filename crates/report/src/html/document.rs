//! Puts a page together. Text is escaped by the templates, and data by [`inert_json`].

use std::collections::BTreeMap;

use base64::Engine;
use minijinja::{AutoEscape, Environment, UndefinedBehavior};
use serde_json::Value;
use spamlab_corpus::Fingerprint;
use spamlab_evaluator::Setup;

use super::assets::{Assets, SHELL};
use crate::terminal::harmless;

/// How a page is to be made.
#[derive(Clone, Debug, Default)]
pub struct PageSettings {
    /// The command line that gives the same result, as it could be typed.
    pub command: String,
    /// Leave out all text, words, addresses, ids and paths of mail. Labels and counts stay. So does
    /// `command`, so pass its sources through [`spamlab_advice::without_path`].
    pub redact: bool,
    /// What the user was warned of when the input was read.
    pub warnings: Vec<String>,
}

pub(super) struct Document<'a> {
    pub(super) assets: &'a Assets,
    pub(super) title: String,
    /// Plain text for each `{{name}}` in the templates. It may override a slot of `shell.html`.
    pub(super) slots: Vec<(&'static str, String)>,
    /// What the scripts draw.
    pub(super) data: Value,
    /// For the foot of the page.
    pub(super) setup: &'a Setup,
}

impl Document<'_> {
    pub(super) fn finish(self, options: &PageSettings) -> String {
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
                "This page is redacted: it holds labels and counts, and nothing from inside a message. \
                 In its commands, PATH stands for each file or folder."
            }
            false => {
                "This page may quote the mail that it was made from. For a copy to pass on, add --redact."
            }
        };
        let similarity = self.setup.similarity.map(|share| share.to_string());
        let usual = [
            ("title", self.title),
            ("command", options.command.clone()),
            ("seed", self.setup.seed.to_string()),
            ("fingerprint", named(self.setup.fingerprint)),
            ("split_fingerprint", named(self.setup.split_fingerprint)),
            ("predictions_fingerprint", named(self.setup.predictions_fingerprint)),
            ("similarity", similarity.unwrap_or_default()),
            ("version", env!("CARGO_PKG_VERSION").to_owned()),
            ("privacy", privacy.to_owned()),
        ];
        // A direction override in a label would reverse the sentence around it.
        let text = |(name, text): &(&'static str, String)| (*name, harmless(text).into());
        let mut values: BTreeMap<_, minijinja::Value> =
            usual.iter().chain(&self.slots).map(text).collect();
        let body = filled(&self.assets.templates.concat(), &values);
        let data = inert_json(&self.data);
        let markup = [
            ("page_id", hash(&format!("{script}{data}"))),
            ("policy", policy),
            ("style", style),
            ("body", body),
            ("data", data),
            ("script", script),
        ];
        values.extend(
            markup.map(|(name, markup)| (name, minijinja::Value::from_safe_string(markup))),
        );
        filled(SHELL, &values) + "\n"
    }
}

fn filled(template: &str, values: &BTreeMap<&str, minijinja::Value>) -> String {
    let mut templates = Environment::empty();
    templates.set_auto_escape_callback(|_| AutoEscape::Html);
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    templates.render_str(template, values).expect("the tests fill every template")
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
        let slots = [("a", "{{b}}<i>\"&".into()), ("b", "no".into())].into();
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
