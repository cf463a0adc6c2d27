//! What each mail program keeps, as a folder and as an archive.

use super::*;

fn mail(subject: &str) -> String {
    format!("From: ann@example.org\nSubject: {subject}\n\n")
}

fn enveloped(header: &str, subject: &str) -> String {
    format!("From - Tue Jan  7 09:00:00 2025\n{header}\n{}\n", mail(subject))
}

fn emlx(subject: &str, flags: u32) -> String {
    let mail = mail(subject);
    format!("{}\n{mail}<dict><key>flags</key>\n<integer>{flags}</integer></dict>", mail.len())
}

/// Each message as `label:text`, sorted.
fn summary(reading: &Reading) -> String {
    let mut all: Vec<String> =
        pairs(reading).iter().map(|(label, text)| format!("{label}:{text}")).collect();
    all.sort();
    all.join(" ")
}

/// Reads the files as a folder, and requires the same of them in a tar file.
fn mailbox(files: &[(&str, String)]) -> Reading {
    let (folder, mut tar) = (Folder::with(&[]), tar::Builder::new(Vec::new()));
    for (name, content) in files {
        folder.add(&format!("top/{name}"), content);
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        tar.append_data(&mut header, name, content.as_bytes()).unwrap();
    }
    let (reading, packed) = (folder.read(&["top"]), file("top.tar", tar.into_inner().unwrap()));
    assert_eq!((summary(&packed), packed.account.seen), (summary(&reading), reading.account.seen));
    reading
}

fn reasons(reading: &Reading) -> String {
    reading.account.skipped.iter().map(|skip| format!("{}\n", skip.reason)).collect()
}

#[test]
fn thunderbird() {
    let kept = |subject| enveloped("X-Mozilla-Status: 0001", subject);
    let moved = enveloped("X-Mozilla-Status: 001b", "moved");
    let gone = enveloped("X-Mozilla-Status: 0001\nX-Mozilla-Status2: 00200000", "gone");
    let reading = mailbox(&[
        ("Inbox", kept("kept") + &moved + &gone),
        ("Inbox.msf", "// index".into()),
        ("Inbox.sbd/2024", kept("old")),
        ("Inbox.sbd/Choir", kept("choir")),
        ("Inbox.sbd/Empty", String::new()),
        ("Junk", kept("moved")),
        ("Bills", kept("bill")),
        ("Sent-1", kept("mine")),
        ("Drafts", String::new()),
        ("Trash.sbd/Junk", kept("binned")),
        ("popstate.dat", "# POP3 State File".into()),
    ]);
    assert_eq!(summary(&reading), "bills:bill choir:choir ham:kept ham:old spam:moved");
    assert_eq!(reading.account.skipped.len(), 4);
    assert_says(&reasons(&reading), &["moved or deleted", "sent mail", "in the trash"]);
    assert_says(&reading.account.warnings[0], &["\"bills\", \"choir\"", "ham=PATH"]);
}

#[test]
fn a_given_label_reads_any_folder_but_no_deleted_mail() {
    let deleted = enveloped("X-Mozilla-Status: 0009", "moved");
    let folder = Folder::with(&[
        ("m/Inbox", &(enveloped("To: b", "kept") + &deleted)),
        ("m/Sent", &enveloped("To: b", "mine")),
    ]);
    let reading = folder.read(&["ham=m/Inbox", "ham=m/Sent"]);
    assert_eq!(
        (summary(&reading), reading.account.warnings.len()),
        ("ham:kept ham:mine".into(), 0)
    );
    assert_says(&folder.read(&["ham=m"]).account.warnings[0], &["\"sent\"", "\"ham\" too"]);
    let error = folder.try_read(&["m/Sent"], &Options::default()).unwrap_err();
    assert_says(&error.to_string(), &["sent mail", "LABEL=PATH"]);
    assert_eq!(summary(&folder.try_read(&["m/Sent"], &optional()).unwrap()), ":mine");
}

fn takeout(mails: &[(&str, &str)]) -> Reading {
    let mail = |&(labels, subject): &(&str, &str)| {
        enveloped(&format!("X-GM-THRID: 7\nX-Gmail-Labels: {labels}"), subject)
    };
    mailbox(&[
        ("Takeout/Mail/All mail Including Spam and Trash.mbox", mails.iter().map(mail).collect()),
        ("Takeout/Mail/User Settings/Filters.json", "{\"filter\":[{\"text\":\"x y\"}]}".into()),
        ("Takeout/archive_browser.html", "<html>".into()),
    ])
}

#[test]
fn gmail_in_english() {
    let reading = takeout(&[
        ("Inbox,Opened", "a"),
        ("Opened,\"Ann, Spam\",Work/Spam", "b"),
        ("Unread,Spam", "c"),
        ("Inbox,Sent", "d"),
        ("Trash,Category Updates", "e"),
        ("Drafts", "f"),
        ("Chat", "g"),
    ]);
    assert_eq!(
        (summary(&reading), reading.account.skipped.len()),
        ("ham:a ham:b spam:c".into(), 4)
    );
    assert_eq!(reading.account.warnings, [""; 0]);
}

#[test]
fn gmail_in_other_languages_guesses_no_ham() {
    let reading = takeout(&[
        ("=?UTF-8?Q?Bo=C3=AEte_de_r=C3=A9ception,Ouvert?=", "a"),
        ("=?UTF-8?Q?Non_lus,Cat=C3=A9gorie,Sp?=\n =?UTF-8?Q?am?=", "b"),
        ("=?UTF-8?B?0KHQv9Cw0Lw=?=", "c"),
        ("Papierkorb", "d"),
    ]);
    assert_eq!(summary(&reading), "ham:a spam:b spam:c");
    let unknown = takeout(&[("Inbox", "a"), ("Rämpspost", "b")]);
    assert_eq!(summary(&unknown), "ham:a rämpspost:b");
    assert_says(&unknown.account.warnings[0], &["no Gmail label", "\"inbox\", \"rämpspost\""]);
}

#[test]
fn maildir() {
    let reading = mailbox(&[
        ("cur/1700000001.a:2,RS", mail("a")),
        ("cur/1700000002.a:2,ST", mail("trashed")),
        ("cur/1700000003.a;2,D", mail("draft")),
        ("new/b", mail("b")),
        ("tmp/c", mail("half")),
        ("maildirsize", "0S".into()),
        ("sieve/main", "keep;".into()),
        (".Junk/new/d", mail("d")),
        (".Junk/server-state", "7 7".into()),
        (".INBOX.Trash/cur/e", mail("binned")),
        (".INBOX.Choir/cur/f", mail("f")),
        (".Gesendet/cur/g", mail("mine")),
    ]);
    assert_eq!(summary(&reading), "choir:f ham:a ham:b spam:d");
    assert_eq!((reading.account.skipped.len(), reading.account.ignored.len()), (4, 4));
}

#[test]
fn a_folder_called_new_is_no_maildir() {
    let two = |name| enveloped("To: b", name).repeat(2);
    let reading = mailbox(&[("new/Inbox", two("a")), ("new/Junk.mbox", two("b"))]);
    assert_eq!(summary(&reading), "ham:a ham:a spam:b spam:b");
    let files = [("spam/new/1", mail("a")), ("spam/old/1", mail("b")), ("ham/sent/1", mail("c"))];
    assert_eq!(summary(&mailbox(&files)), "ham:c spam:a spam:b");
}

#[test]
fn apple_mail() {
    let inside = |mailbox: &str, file: &str| {
        format!("{mailbox}.mbox/5C1E0F3A-AAAA-4BBB-8CCC-0123456789AB/Data/{file}")
    };
    let files = [
        (inside("INBOX", "Messages/1.emlx"), emlx("a", 1)),
        (inside("INBOX", "2/1/Messages/12001.partial.emlx"), emlx("b", 1)),
        (inside("INBOX", "2/1/Attachments/12001/2/list.csv"), "label,text\nx,a b".into()),
        (inside("INBOX", "Messages/2.emlx"), emlx("deleted", 3)),
        (inside("INBOX.mbox/Choir", "Messages/3.emlx"), emlx("c", 0)),
        (inside("Junk", "Messages/4.emlx"), emlx("d", 0)),
        (inside("Sent Messages", "Messages/5.emlx"), emlx("mine", 0)),
        ("Family.mbox/mbox".into(), enveloped("To: b", "e")),
        ("Family.mbox/table_of_contents".into(), "x".into()),
    ];
    let reading = mailbox(&files.each_ref().map(|(name, content)| (&**name, content.clone())));
    assert_eq!(
        (summary(&reading), reading.account.seen),
        ("choir:c family:e ham:a ham:b spam:d".into(), 7)
    );
}

#[test]
fn trash_may_be_a_topic() {
    assert_eq!(
        summary(&mailbox(&[("trash/1", "a".into()), ("keep/1", "b".into())])),
        "keep:b trash:a"
    );
}

#[test]
fn a_servers_record_is_no_mail_and_a_sentence_starts_none() {
    let sentences = "From 09:30 to 10:30 in 2025\nRoom: 2\nFrom mid-May\nSubject: fees\nFrom bob@example.org at 10:00\nNote: x\n";
    let mbox =
        enveloped("X-IMAP: 1700000000 0000000009", "data") + &enveloped("To: b", "a") + sentences;
    let reading = file("Inbox", mbox);
    assert_eq!((reading.messages.len(), reading.account.seen), (1, 1));
    assert!(reading.messages[0].text.ends_with(sentences.trim()));
}

#[test]
fn a_file_that_an_index_lists_is_one_mail() {
    let reading = mailbox(&[
        ("data/inmail.1", enveloped("To: b", "a") + &enveloped("To: b", "quoted")),
        ("data/inmail.2", enveloped("To: b", "b")),
        ("full/index", "spam ../data/inmail.1\nham ../data/inmail.2\n".into()),
    ]);
    assert_eq!((summary(&reading), reading.account.seen), ("ham:b spam:a\n\nquoted".into(), 2));
}

#[test]
fn a_flattened_maildir_needs_no_leading_dot() {
    let folders =
        ["INBOX", "INBOX.Junk", "INBOX.Sent", "[Gmail].Trash", "INBOX.Work", "INBOX.Test"];
    let paths = folders.map(|name| format!("{name}/cur/1:2,S"));
    let files: Vec<_> =
        paths.iter().zip(folders).map(|(path, name)| (&**path, mail(name))).collect();
    let reading = mailbox(&files);
    assert_eq!(summary(&reading), "ham:INBOX spam:INBOX.Junk work:INBOX.Work");
    assert_eq!(reading.account.skipped.len(), 3);
}

#[test]
fn a_label_for_one_folder_takes_it_out_of_the_whole() {
    let folder = Folder::with(&[]);
    for name in ["Inbox", "Junk", "Archive", "Sent"] {
        folder.add(&format!("top/{name}/1.eml"), mail(name));
    }
    let reading = folder.read(&["top", "ham=top/Archive", "ham=top/Sent"]);
    assert_eq!(summary(&reading), "ham:Archive ham:Inbox ham:Sent spam:Junk");
    assert_eq!((reading.account.seen, reading.account.warnings.len()), (4, 0));
}
