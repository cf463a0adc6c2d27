//! The teaching corpus inside the binary, which the word `builtin` names.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use spamlab_ingest::{Error, Options, Source, read_bytes};

const NAME: &str = "builtin";
const CONTENT: &[u8] = include_bytes!("../../../data/teaching.jsonl");

/// A file or folder of that name comes first.
fn is_named_by(path: &Path) -> bool {
    path.as_os_str() == NAME && !path.exists()
}

/// Whether a command's mail is the teaching corpus and nothing else.
pub(crate) fn is_all_of(arguments: &[OsString]) -> bool {
    match arguments {
        [] => true,
        [only] => is_named_by(Path::new(only)),
        _ => false,
    }
}

/// What each argument names. With no arguments, the teaching corpus.
pub(crate) fn sources(arguments: &[OsString]) -> Result<Vec<Source>, Error> {
    if arguments.is_empty() {
        return Ok(vec![filled(Source::parse(OsStr::new(NAME)))?]);
    }
    let resolve = |argument: &OsString| {
        let source = Source::parse(argument);
        if is_named_by(source.path()) { filled(source) } else { Ok(source) }
    };
    arguments.iter().map(resolve).collect()
}

/// The reading flags describe the user's own files, so they play no part here.
fn filled(source: Source) -> Result<Source, Error> {
    let reading = read_bytes("teaching.jsonl", CONTENT, &Options::default())?;
    Ok(source.with_messages("the built-in teaching corpus", reading.messages))
}
