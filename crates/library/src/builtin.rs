//! The teaching corpus, which the word `builtin` names.

use spamlab_ingest::{Options, Source, read_bytes};

const NAME: &str = "builtin";
const CONTENT: &[u8] = include_bytes!("../../../data/teaching.jsonl");

/// The teaching corpus: 600 model-written and model-labelled messages. The path `builtin` names it
/// too, unless there is a file or folder of that name.
pub fn builtin() -> Source {
    filled(Source::new(NAME))
}

pub(crate) fn resolved(source: Source) -> Source {
    if source.is_on_disk() && source.path().as_os_str() == NAME && !source.path().exists() {
        filled(source)
    } else {
        source
    }
}

/// Whether resolved sources are the teaching corpus as it stands, and nothing else.
pub(crate) fn is_all_of(sources: &[Source]) -> bool {
    matches!(sources, [only] if !only.is_on_disk() && only.to_string() == NAME)
}

/// The reading options describe the user's own files, so they play no part here.
fn filled(source: Source) -> Source {
    let reading = read_bytes("teaching.jsonl", CONTENT, &Options::default());
    let messages = reading.expect("the tests read the teaching corpus").messages;
    source.with_messages("the built-in teaching corpus", messages)
}
