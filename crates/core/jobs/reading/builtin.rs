//! The teaching corpus, which the word `builtin` names.

use spamlab_common::BUILTIN;
use spamlab_ingest::{ReadSettings, Source, read_bytes};

use crate::jobs::host;

const CONTENT: &[u8] = include_bytes!("../../../../data/teaching.csv");

/// The teaching corpus: 600 model-written and model-labelled messages. The path `builtin` names it
/// too, unless there is a file or folder of that name.
pub fn builtin() -> Source {
    filled(Source::new(BUILTIN))
}

/// Looks for each bare path among the host's files, and then among the built-in names.
pub(crate) fn resolved(sources: impl IntoIterator<Item: Into<Source>>) -> Vec<Source> {
    let is_builtin = |one: &Source| one.is_path() && one.path() == BUILTIN && one.kind().is_none();
    let located = sources.into_iter().map(|source| source.into().among(host::files()));
    located.map(|source| if is_builtin(&source) { filled(source) } else { source }).collect()
}

/// Whether resolved sources are the teaching corpus as it stands, and nothing else.
pub(super) fn is_all_of(sources: &[Source]) -> bool {
    matches!(sources, [only] if !only.is_path() && only.to_string() == BUILTIN)
}

/// The reading options describe the user's own files, so they play no part here.
fn filled(source: Source) -> Source {
    let reading = read_bytes("teaching.csv", CONTENT, &ReadSettings::default());
    let messages = reading.expect("the tests read the teaching corpus").messages;
    source.with_messages("the built-in teaching corpus", messages)
}
