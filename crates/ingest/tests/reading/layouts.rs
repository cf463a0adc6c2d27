use std::sync::atomic::{AtomicU64, Ordering};

use super::*;

/// The labels of files at these paths, read from their first component, in the order given.
fn labels(paths: &[&str]) -> Vec<String> {
    let files: Vec<_> = paths.iter().map(|&path| (path, path)).collect();
    let reading = Folder::with(&files).read(&[paths[0].split('/').next().unwrap()]);
    let label_of =
        |path: &&str| reading.messages.iter().find(|m| m.id == *path).map_or("-", label).to_owned();
    paths.iter().map(label_of).collect()
}

#[test]
fn the_nearest_label_folder_wins_and_a_negated_name_is_ham() {
    let paths = [
        "enron-spam/1/not_spam/a",
        "enron-spam/1/non-spam/2002/a",
        "enron-spam/spam_2/a",
        "enron-spam/easy_ham_2/a",
        "enron-spam/Inbox/Junk/a",
        "enron-spam/stray",
    ];
    assert_eq!(labels(&paths), ["ham", "ham", "spam", "ham", "spam", "-"]);
}

#[test]
fn other_folder_names_are_labels_as_they_stand() {
    assert_eq!(labels(&["news/train/Sport/a", "news/test/tech/2004/a"]), ["sport", "tech"]);
    assert_eq!(labels(&["spam_data/0/a", "spam_data/1/a"]), ["0", "1"]);
    assert_eq!(labels(&["spam/good/a", "spam/spam/a"]), ["good", "spam"]);
}

#[test]
fn a_maildir_is_an_inbox_with_folders() {
    let paths = ["m/cur/a", "m/new/b", "m/.INBOX.Junk/cur/a", "m/tmp/a"];
    assert_eq!(labels(&paths), ["ham", "ham", "spam", "-"]);
}

#[test]
fn file_names_give_ling_spams_labels_and_enron_spams_dates() {
    let paths = ["lingspam/part1/3-1msg1.txt", "lingspam/part2/spmsga1.txt"];
    assert_eq!(labels(&paths), ["ham", "spam"]);
    let reading = Folder::with(&[("ham/0001.1999-12-10.farmer.ham.txt", "")]).read(&["ham"]);
    assert_eq!(date(&reading.messages[0]).as_str(), "1999-12-10T00:00:00Z");
    assert_eq!(pairs(&reading), vec![("ham", "")]);
}

#[test]
fn readmes_and_system_files_are_not_records() {
    let folder = Folder::with(&[
        ("c/spam/a", "Hi"),
        ("c/README.md", "x"),
        ("c/spam/cmds", "x"),
        ("c/spam/.DS_Store", "x"),
        ("c/.git/HEAD", "x"),
        ("c/spam/b.pdf", "%PDF-1"),
    ]);
    let reading = folder.read(&["c"]);
    assert_eq!((ids(&reading), skipped(&reading)), (vec!["c/spam/a"], vec!["c/spam/b.pdf"]));
    assert_eq!((reading.account.seen, reading.account.ignored.len()), (2, 4));
}

#[test]
fn no_label_is_invented_from_an_arbitrary_folder() {
    let folder = Folder::with(&[("mail/work/a", "one"), ("mail/Junk/a", "two")]);
    let reading = folder.try_read(&["mail"], &optional()).unwrap();
    assert_eq!(pairs(&reading), [("spam", "two"), ("", "one")]);
    assert_says(&folder.refusal(&["mail/work"]), &["work", "LABEL=PATH"]);
}

#[test]
fn a_given_label_covers_folders_and_files_of_one_message_a_line() {
    let folder = Folder::with(&[("ham/a", "one\ntwo"), ("list.txt", "Win, now\n\nCall, me\n")]);
    let reading = folder.read(&["Good=ham", "bad=list.txt"]);
    assert_eq!(pairs(&reading), [("good", "one\ntwo"), ("bad", "Win, now"), ("bad", "Call, me")]);
    assert_eq!(ids(&reading), ["ham/a", "list.txt:1", "list.txt:3"]);
}

#[test]
fn an_existing_path_with_an_equals_sign_is_a_path() {
    let files = Arc::new(Memory::from_iter([("year=2002", Vec::new())]));
    for (typed, path) in [("year=2002", "year=2002"), ("spam=a=b", "a=b")] {
        assert_eq!(Source::parse(typed.as_ref(), files.clone(), None).path(), path);
    }
}

#[test]
fn ids_stay_unique_across_sources() {
    let table = "id,label,text\n1,ham,Hi\n";
    let folder =
        Folder::with(&[("a.csv", table), ("b.csv", table), ("x/spam/1", ""), ("y/spam/1", "")]);
    assert_eq!(ids(&folder.read(&["a.csv", "b.csv", "b.csv"]))[0], "a.csv#1");
    let reading = folder.read(&["x/spam", "y/spam"]);
    assert!(ids(&reading)[0].ends_with("x/spam/1") && ids(&reading)[1].ends_with("y/spam/1"));
}

#[test]
fn an_index_gives_labels_alone_or_inside_its_folder() {
    let folder = Folder::with(&[
        ("trec/data/inmail.1", "one"),
        ("trec/data/inmail.2", "two"),
        ("trec/delay/index", "Ham ../data/inmail.1\nHam ../data/inmail.2\n"),
        ("trec/full/index", "spam ../data/inmail.1\nham ../data/inmail.2\nham ../data/gone\n"),
    ]);
    for (source, gone) in [("trec/full/index", "index:3"), ("trec", "trec/full/index:3")] {
        let reading = folder.read(&[source]);
        assert_eq!(pairs(&reading), [("spam", "one"), ("ham", "two")]);
        assert_eq!(skipped(&reading), [gone]);
    }
}

#[test]
fn a_splits_folder_reads_without_its_description() {
    let folder = Folder::with(&[
        ("out/train.jsonl", r#"{"id":"a","label":"ham","text":"one"}"#),
        ("out/test.jsonl", r#"{"id":"b","label":"spam","text":"two"}"#),
        ("out/split.json", r#"{"label":"x","text":"y"}"#),
    ]);
    assert_eq!(ids(&folder.read(&["out"])), ["b", "a"]);
}

#[test]
fn progress_adds_up_to_the_messages() {
    let count = AtomicU64::new(0);
    let source = Source::from_files("spam", ["a", "b", "c"].map(|name| (name, Vec::new())));
    read(&[source], &ReadSettings::default(), &|more| _ = count.fetch_add(more, Ordering::Relaxed))
        .unwrap();
    assert_eq!(count.into_inner(), 3);
}

#[test]
fn the_files_that_come_with_a_corpus_are_not_messages() {
    let mail = "From: ann@example.org\nSubject: Hi\n\nHello";
    let export = Folder::with(&[
        ("m/Inbox/index.html", "<html><p>Subject From"),
        ("m/Inbox/index.csv", "Subject,From\nHi there,ann@example.org\n"),
        ("m/Inbox/messages/1.eml", mail),
        ("m/Junk/messages/1.eml", "From: eve@example.org\nSubject: Win\n\nCash"),
    ]);
    assert_eq!(ids(&export.read(&["m"])), ["m/Inbox/messages/1.eml", "m/Junk/messages/1.eml"]);

    let tables = Folder::with(&[
        ("t/counts.json", r#"{"sms": {"all": 2, "bad": 1}, "email": {"all": 0, "bad": 0}}"#),
        ("t/about.yaml", "name: Mail for a course"),
        ("t/rows.csv", "label,text\nham,See you\nspam,Win cash\n"),
    ]);
    let reading = tables.read(&["t"]);
    assert_eq!((ids(&reading), skipped(&reading)), (vec!["t/rows.csv:2", "t/rows.csv:3"], vec![]));

    let pages = Folder::with(&[
        ("p/ham/1.txt", "Hi"),
        ("p/ham/2.html", "Lunch"),
        ("p/ham/3.html", "Tea"),
        ("p/ham/ann@example.md", mail),
        ("p/spam/1.txt", "Win"),
        ("p/spam/more.csv", "text\nCheap pills\nEasy loans\n"),
    ]);
    assert_eq!(pages.read(&["p"]).messages.len(), 7);
}

#[test]
fn the_sides_of_a_split_are_known_by_their_names() {
    let test_side = |names: [&str; 2]| {
        let folder = Folder::with(&names.map(|name| (name, "label,text\nham,See you\n")));
        let root = names[0].split('/').next().unwrap();
        folder.read(&[root]).account.sides.map(|sides| sides.test_place)
    };
    for names in [["a/SpamTrain.csv", "a/SpamTest.csv"], ["a/train/1.csv", "a/val/1.csv"]] {
        assert_eq!(test_side(names).as_deref(), Some(names[1]));
    }
    for names in [["test/training.csv", "test/more.csv"], ["a/dev.csv", "a/test.csv"]] {
        assert_eq!(test_side(names), None);
    }
    let table = file("a.csv", "label,text,split\nham,See you,train\nspam,Win cash,test\n");
    assert_eq!(Vec::from_iter(table.account.sides.unwrap().test), ["a.csv:3"]);
}
