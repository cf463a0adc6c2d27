//! A page of results, with the footer that says how to reproduce them.

use super::Assets;
use serde::Serialize;
use spamlab_corpus::Fingerprint;
use spamlab_evaluator::Setup;

use crate::terminal::harmless;

/// How a page is to be made.
#[derive(Clone, Debug, Default)]
pub struct PageSettings {
    /// The command line that gives the same result, as it could be typed.
    pub command: String,
    /// Leave out all text, words, addresses, ids and paths of mail. Labels and counts stay. So does
    /// `command`, so [redact](spamlab_common::Step::redact) that first.
    pub redact: bool,
    /// What the user was warned of when the input was read.
    pub warnings: Vec<String>,
}

impl PageSettings {
    /// Where a page's own command writes it again. It is never the page's name, so that equal runs
    /// give equal pages, and pasting the command replaces nothing.
    pub const REPRODUCED: &str = "reproduced.html";

    /// As [`Assets::page`], with a footer about `setup`. The `slots` may override the footer's.
    pub(super) fn document(
        &self,
        assets: &Assets,
        setup: &Setup,
        slots: Vec<(&'static str, String)>,
        data: &impl Serialize,
    ) -> String {
        let named = |fingerprint: Option<Fingerprint>| {
            fingerprint.map(|whole| format!("{} ({whole})", whole.short())).unwrap_or_default()
        };
        let privacy = if self.redact {
            "This page is redacted: it holds labels and counts, and nothing from inside a message. \
             In its commands, PATH stands for each file or folder."
        } else {
            "This page may quote the mail that it was made from. For a copy to pass on, add --redact."
        };
        let similarity = setup.similarity.map(|share| share.to_string());
        let usual = [
            ("command", self.command.clone()),
            ("seed", setup.seed.to_string()),
            ("fingerprint", named(setup.fingerprint)),
            ("split_fingerprint", named(setup.split_fingerprint)),
            ("predictions_fingerprint", named(setup.predictions_fingerprint)),
            ("similarity", similarity.unwrap_or_default()),
            ("version", env!("CARGO_PKG_VERSION").to_owned()),
            // A page for learners folds its command and fingerprints away.
            ("unfolded", "open".into()),
            ("privacy", privacy.to_owned()),
        ];
        // A direction override in a label would reverse the sentence around it.
        let text = |(name, text): (&'static str, String)| (name, harmless(text));
        let slots = usual.into_iter().chain(slots).map(text).collect();
        assets.page(slots, data)
    }
}
