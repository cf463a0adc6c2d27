//! What the fuzz targets share. A fault is a panic, a hang, runaway memory or a broken promise.

use std::collections::HashSet;

use spamlab_corpus::{Fingerprint, Message};
use spamlab_ingest::{ReadSettings, TableFormat, read_bytes, write_messages};

/// An input's first line is its file name, since names choose readers and give labels.
pub fn named(input: &[u8]) -> Option<(&str, &[u8])> {
    let end = input.iter().take(100).position(|&byte| byte == b'\n')?;
    Some((str::from_utf8(&input[..end]).ok()?, &input[end + 1..]))
}

/// Reads a file as `train` does and as `classify` does. Either may refuse it.
pub fn check_reading(name: &str, bytes: &[u8]) {
    let mut unlabelled = ReadSettings::default();
    (unlabelled.labels_optional, unlabelled.headers) = (true, true);
    for options in [ReadSettings::default(), unlabelled] {
        let Ok(reading) = read_bytes(name, bytes, &options) else { continue };
        let messages = &reading.messages;
        assert_eq!(reading.account.seen, messages.len() + reading.account.skipped.len());
        let ids: HashSet<&str> = messages.iter().map(|message| message.id.as_str()).collect();
        assert_eq!(ids.len(), messages.len(), "ids repeat");
        if !options.labels_optional && messages.len() < 1000 {
            check_round_trip(messages);
        }
    }
}

/// Whatever was read can be written by `split`, and is then the same corpus.
fn check_round_trip(messages: &[Message]) {
    for (name, format) in [("a.csv", TableFormat::Csv), ("a.jsonl", TableFormat::Jsonl)] {
        let mut written = Vec::new();
        write_messages(&mut written, format, &messages.iter().collect::<Vec<_>>()).unwrap();
        let back = read_bytes(name, &written, &ReadSettings::default()).unwrap().messages;
        assert!(Fingerprint::of(&back) == Fingerprint::of(messages), "{messages:?}\n{back:?}");
    }
}
