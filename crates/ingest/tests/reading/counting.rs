//! Whatever is wrong with some records, the account has as many as were written.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// How one record is written as a CSV row, a JSON line, a mail's headers and a Maildir's flags.
type Forms = [&'static str; 4];

const SOUND: Forms = ["ham,see you at #", r#"{"label":"ham","text":"see you at #"}"#, "To: b", "S"];
/// The first of these is kept, and the others are skipped.
const ODD: [Forms; 3] = [
    ["ham,", r#"{"label":"ham","text":""}"#, "X-Status: PASSED", "FR"],
    [",no label on #", r#"{"text":"no label on #"}"#, "X-Status: D", "ST"],
    ["NA,no label on #", r#"{"label":"ham","text":"cut #"#, "X-Mozilla-Status: 0008", "D"],
];

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        cases: 32,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_record_is_kept_or_skipped(kinds in vec(0..8_usize, 0..40)) {
        let records = || [SOUND; 3].iter().chain(kinds.iter().map(|&kind| ODD.get(kind).unwrap_or(&SOUND))).zip(0..);
        let lines = |form: usize| -> String {
            records().map(|(forms, n)| forms[form].replace('#', &n.to_string()) + "\n").collect()
        };
        let folder = Folder::with(&[("a.csv", &format!("label,text\n{}", lines(0))), ("a.jsonl", &lines(1))]);
        let mut mbox = String::new();
        for ([.., header, flags], n) in records() {
            mbox += &format!("From - Tue Jan  7 09:00:00 2025\n{header}\nSubject: {n}\n\nbody\n\n");
            folder.add(&format!("Inbox/cur/{n};2,{flags}"), format!("Subject: {n}\n"));
        }
        folder.add("Inbox.mbox", mbox);

        let (written, unreadable) = (3 + kinds.len(), kinds.iter().filter(|kind| [1, 2].contains(kind)).count());
        for name in ["a.csv", "a.jsonl", "Inbox.mbox", "Inbox"] {
            let Reading { messages, account, .. } = folder.read(&[name]);
            prop_assert_eq!(
                [account.seen, messages.len(), account.skipped.len()],
                [written, written - unreadable, unreadable],
                "{}", name
            );
        }
    }
}
