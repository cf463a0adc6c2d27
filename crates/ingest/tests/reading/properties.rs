use std::collections::HashSet;

use proptest::collection::{btree_map, vec};
use proptest::option::of;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use spamlab_corpus::{Column, Date};
use spamlab_ingest::{read_matrix, read_predictions};

use super::*;

const TEXTS: [(&str, &str); 8] = [
    (
        "a.csv",
        "Title\nid,label,text,date\n1,ham,\"a, \"\"é\"\"\nb\",1/2/2024 3:04 PM\n2,spam,c d,25 Mar 24 +01:00\n",
    ),
    ("sms", "ham\t\"a b\nspam\tc\td\nham\té f\n"),
    ("a.jsonl", "{\"label\":1,\"text\":\"a\\u00e9\",\"x\":[1]}\n{\"label\":0,\"text\":null}\n"),
    ("a.json", "{\"label\":{\"0\":1,\"1\":0},\"text\":{\"0\":\"a\",\"1\":\"b\"}}"),
    (
        "Junk",
        "From a Thu Aug 22 12:36:23 2002\nFrom: A <a@b>\nSubject: =?utf-8?q?=C3=A9?=\nDate: 1 Jan 02 00:00 +0100\n\
        Content-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: text/html\n\
        Content-Transfer-Encoding: quoted-printable\n\n<a href=3D'http://x'>é=\n</a><!--\n--b--\n\nFrom - \nTo: b\nSubject: c\n\nd",
    ),
    ("index", "spam ../a.1\nham ../a.2\n"),
    ("p", "file=a judge=spam class=ham score=1\nb judge=ham class=ham score=2\n"),
    ("m", "Title\n  p:0 p:é All\nt:0 [1,200 3] 4\nt:é 5 6 7\nAll 1 2 3\n"),
];

fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let mut all: Vec<_> = TEXTS.iter().map(|&(name, text)| (name, text.into())).collect();
    all.extend(FIXTURES.map(|(name, bytes)| (name, bytes.into())));
    all.push(("a.tar", archives::tar(&archives::FILES)));
    all.push(("a.zip", archives::zip(zip::CompressionMethod::Deflated, &archives::FILES)));
    all.push(("a.csv.gz", archives::gzip(TEXTS[0].1.as_bytes())));
    all
}

/// A sample with a few stretches replaced, often by bytes that mean something to a reader.
fn mutated() -> impl Strategy<Value = (&'static str, Vec<u8>)> {
    let byte = prop_oneof![any::<u8>(), select(b"\"\n\r\t,;:=-<>[]{}\\ 019".to_vec())];
    let edit = (any::<Index>(), 0..4_usize, vec(byte, 0..4));
    (select(samples()), vec(edit, 1..6)).prop_map(|((name, mut bytes), edits)| {
        for (at, removed, added) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + removed), added);
        }
        (name, bytes)
    })
}

fn check_readers(name: &str, bytes: &[u8]) {
    for options in [ReadSettings::default(), ReadSettings { headers: true, ..optional() }] {
        if let Ok(reading) = read_bytes(name, bytes, &options) {
            let kept = reading.messages.len();
            assert_eq!(reading.account.seen, kept + reading.account.skipped.len());
            assert_eq!(ids(&reading).into_iter().collect::<HashSet<_>>().len(), kept);
            assert!(options.labels_optional || reading.messages.iter().all(|m| m.label.is_some()));
        }
    }
    let source = Source::from_bytes(name, bytes.into());
    if let Ok(read) = read_predictions(&source, &ReadSettings::default()) {
        assert!(read.rows.iter().all(|row| !row.score.is_some_and(f64::is_nan)));
    }
    if let Ok(matrix) = read_matrix(&source) {
        let size = matrix.labels.len();
        assert!(matrix.counts.len() == size && matrix.counts.iter().all(|row| row.len() == size));
    }
}

fn messages() -> impl Strategy<Value = Vec<Message>> {
    const AWKWARD: &str = "[a-c0-9 \"',;|=+@#`\\\\\n\r\t\0é\u{7f}\u{85}\u{feff}-]";
    const NAMES: &str =
        "id,Label,text,body,class,subject,From,date,headers,words,column:x,x,X, x,,=x";
    let text = |least| proptest::string::string_regex(&format!("{AWKWARD}{{{least},12}}")).unwrap();
    let name = select(NAMES.split(',').collect::<Vec<_>>());
    let label = select(vec!["ham", "spam", "-1", "nan", "=a", "label", "a, b", "etc."]);
    let fields = (
        text(0),
        label,
        text(0),
        of("[a-c@<. ]{0,5}a"),
        of(-10_000_000_000..10_000_000_000_i64),
        text(0),
        btree_map(name, text(1), 0..3),
    );
    vec(fields, 1..6).prop_map(|all| {
        let message = |(number, (id, label, text, sender, date, headers, columns))| {
            let mut message = Message::new(format!("{id}/{number}"), text).labelled(label);
            message.sender = Option::filter(sender, |sender: &String| !sender.contains(" <"));
            message.date = Option::and_then(date, Date::from_unix);
            message.headers = headers;
            let column =
                |(name, value): (&str, String)| Column { name: name.into(), value, is_json: false };
            message.columns = std::collections::BTreeMap::into_iter(columns).map(column).collect();
            message
        };
        all.into_iter().enumerate().map(message).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn arbitrary_bytes_are_read_or_refused(name in select(samples()), bytes in vec(any::<u8>(), 0..200)) {
        check_readers(name.0, &bytes);
    }

    #[test]
    fn damaged_files_are_read_or_refused((name, bytes) in mutated()) {
        check_readers(name, &bytes);
    }

    #[test]
    fn written_messages_read_back_the_same(messages in messages()) {
        for (name, bytes) in written(&messages) {
            let mut back = file(name, bytes).messages;
            // CSV has one order of columns for all rows.
            back.iter_mut().for_each(|message| message.columns.sort());
            prop_assert_eq!(&back, &messages, "{}", name);
        }
    }
}
