//! Puts a page together. Text is escaped by the templates, and data by [`inert_json`].

use std::collections::BTreeMap;

use base64::Engine;
use itertools::Itertools;
use minijinja::{AutoEscape, Environment, UndefinedBehavior};
use serde::Serialize;

use super::Assets;

const SHELL: &str = include_str!("../../assets/templates/shell.html");

impl Assets {
    /// The whole file. `slots` has plain text for each `{{name}}` in the templates, and a later one
    /// overrides an earlier one. `data` is what the scripts draw.
    pub fn page(&self, slots: Vec<(&str, String)>, data: &impl Serialize) -> String {
        let (style, script) = (self.style(), self.script());
        let mut values: BTreeMap<_, minijinja::Value> =
            slots.into_iter().map(|(name, text)| (name, text.into())).collect();
        let body = filled(&self.templates.concat(), &values);
        let footer = filled(self.footer, &values);
        let data = inert_json(data);
        let markup = [
            ("page_id", hash(&format!("{script}{data}"))),
            ("policy", policy(self)),
            ("style", style),
            ("body", body),
            ("footer", footer),
            ("data", data),
            ("script", script),
        ];
        values.extend(
            markup.map(|(name, markup)| (name, minijinja::Value::from_safe_string(markup))),
        );
        filled(SHELL, &values) + "\n"
    }
}

fn policy(assets: &Assets) -> String {
    let allowed = |source: fn(&Assets) -> String| {
        let pages = std::iter::once(assets).chain(assets.opens.iter().copied());
        pages.map(|page| format!("'sha256-{}'", hash(&source(page)))).join(" ")
    };
    let engine = if assets.runs_engine { " 'wasm-unsafe-eval'; worker-src blob:" } else { "" };
    format!(
        "default-src 'none'; style-src {}; script-src {}{engine}; base-uri 'none'; \
         form-action 'none'; require-trusted-types-for 'script'",
        allowed(Assets::style),
        allowed(Assets::script),
    )
}

fn filled(template: &str, values: &BTreeMap<&str, minijinja::Value>) -> String {
    let mut templates = Environment::empty();
    templates.set_auto_escape_callback(|_| AutoEscape::Html);
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    templates.render_str(template, values).expect("the tests fill every template")
}

/// JSON in which no text can end the element that holds it.
fn inert_json(data: &impl Serialize) -> String {
    let json = serde_json::to_string(data).expect("every key is text");
    json.replace('<', "\\u003c").replace('>', "\\u003e")
}

fn hash(content: &str) -> String {
    base64::engine::general_purpose::STANDARD.encode(hmac_sha256::Hash::hash(content.as_bytes()))
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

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
