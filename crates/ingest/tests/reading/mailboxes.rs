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
    let folder = Folder::default();
    files.iter().for_each(|(name, content)| folder.add(&format!("top/{name}"), content));
    let (reading, packed) = (folder.read(&["top"]), file("top.tar", archives::tar(files)));
    assert_eq!((summary(&packed), packed.account.seen), (summary(&reading), reading.account.seen));
    reading
}

/// One mail in each folder, whose subject is the folder's name, or `top`.
fn maildirs(folders: &[&str]) -> Reading {
    let path =
        |name: &&str| if *name == "top" { "cur/1:2,S".into() } else { format!("{name}/cur/1:2,S") };
    let paths = Vec::from_iter(folders.iter().map(path));
    mailbox(&Vec::from_iter(paths.iter().zip(folders).map(|(path, name)| (&**path, mail(name)))))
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
    assert_eq!(summary(&reading), "ham:kept ham:old spam:moved");
    assert_eq!(reading.account.skipped.len(), 6);
    assert_says(&reasons(&reading), &["moved or deleted", "sent mail", "in the trash"]);
    assert_says(&reading.account.warnings[0], &["2 messages", "\"bills\", \"choir\"", "ham=PATH"]);
}

#[test]
fn a_given_label_reads_any_folder_but_no_deleted_mail() {
    let deleted = enveloped("X-Mozilla-Status: 0009", "moved");
    let folder = Folder::with(&[
        ("m/Inbox", &(enveloped("To: b", "kept") + &deleted)),
        ("m/Sent", &enveloped("To: b", "mine")),
    ]);
    let reading = folder.read(&["ham=m/Inbox", "ham=m/Sent"]);
    assert_eq!(summary(&reading), "ham:kept ham:mine");
    assert_eq!(reading.account.warnings.len(), 0);
    assert_says(&folder.read(&["ham=m"]).account.warnings[0], &["\"sent\"", "\"ham\" too"]);
    assert_says(&folder.refusal(&["m/Sent"]), &["sent mail", "LABEL=PATH"]);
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
        ("Opened,\"Ann, Trash\",Work/Sent", "b"),
        ("Unread,Spam", "c"),
        ("Inbox,Sent", "d"),
        ("Trash,Category Updates", "e"),
        ("Drafts", "f"),
        ("Chat", "g"),
        ("Archived,Old spam", "h"),
        ("Inbox,Concepten", "i"),
        ("Archived,Receipts", "j"),
    ]);
    assert_eq!(summary(&reading), "ham:a ham:b ham:i ham:j spam:c");
    assert_eq!(reading.account.skipped.len(), 5);
    assert_eq!(reading.account.warnings, []);
}

#[test]
fn gmail_in_other_languages_guesses_no_ham() {
    let reading = takeout(&[
        ("=?UTF-8?Q?Bo=C3=AEte_de_r=C3=A9ception,Ouvert?=", "a"),
        ("=?UTF-8?Q?Non_lus,Cat=C3=A9gorie,Sp?=\n =?UTF-8?Q?am?=", "b"),
        ("=?UTF-8?B?0KHQv9Cw0Lw=?=", "c"),
        ("Papierkorb", "d"),
        ("Ouvert,Chorale", "e"),
    ]);
    assert_eq!((summary(&reading), reading.account.seen), ("ham:a spam:b spam:c".into(), 5));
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
    assert_eq!(summary(&reading), "ham:a ham:b spam:d");
    assert_eq!((reading.account.skipped.len(), reading.account.ignored.len()), (5, 4));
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
    assert_eq!((summary(&reading), reading.account.seen), ("ham:a ham:b spam:d".into(), 7));
}

#[test]
fn trash_may_be_a_topic() {
    let reading = mailbox(&[("trash/1", "a".into()), ("keep/1", "b".into())]);
    assert_eq!(summary(&reading), "keep:b trash:a");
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
    let reading = maildirs(&[
        "INBOX",
        "INBOX.Junk",
        "INBOX.Sent",
        "[Gmail].Trash",
        "INBOX.Work",
        "INBOX.Test",
    ]);
    assert_eq!(summary(&reading), "ham:INBOX spam:INBOX.Junk");
    assert_eq!(reading.account.skipped.len(), 4);
}

#[test]
fn a_label_for_one_folder_takes_it_out_of_the_whole() {
    let folder = Folder::default();
    for name in ["Inbox", "Junk", "Archive", "Sent"] {
        folder.add(&format!("top/{name}/1.eml"), mail(name));
    }
    let reading = folder.read(&["top", "ham=top/Archive", "ham=top/Sent"]);
    assert_eq!(summary(&reading), "ham:Archive ham:Inbox ham:Sent spam:Junk");
    assert_eq!((reading.account.seen, reading.account.warnings.len()), (4, 0));
}

#[test]
fn beside_junk_the_inbox_and_the_archive_are_ham_and_nothing_else_is_read() {
    let others = [
        "Lists/anti-spam",
        "Lists/spam",
        "Spam reports",
        "Ham radio",
        "Fraud",
        "Junk/Keep",
        "Trash/Junk",
    ];
    let read = ["Archive", "Archives/2024", "Archives/2024/01", "Junk", "Spam/2023"];
    // Dovecot's Maildir++ and its LAYOUT=fs, and mbsync's Verbatim and Legacy.
    type PathOf = fn(&str) -> String;
    let layouts: [(&str, PathOf); 4] = [
        ("top", |name| format!(".{}", name.replace('/', "."))),
        ("top", |name| name.to_owned()),
        ("INBOX", |name| name.to_owned()),
        ("INBOX", |name| name.replace('/', "/.")),
    ];
    for (inbox, path) in layouts {
        let folders = Vec::from_iter(read.iter().chain(&others).map(|name| path(name)));
        let reading = maildirs(&Vec::from_iter(folders.iter().map(String::as_str).chain([inbox])));
        let label =
            |name: &str| pairs(&reading).iter().find(|one| one.1 == name).map_or("-", |one| one.0);
        assert_eq!(label(inbox), "ham");
        let labels = read.map(|name| label(&path(name)));
        assert_eq!(labels, ["ham", "ham", "ham", "spam", "spam"], "{folders:?}");
        assert_eq!(reading.messages.len(), 6, "{}", summary(&reading));
        assert_eq!(reading.account.seen, 13);
        assert!(reading.account.is_mailbox);
    }
}

#[test]
fn without_junk_a_mailboxs_folders_are_its_labels() {
    let reading = maildirs(&["top", ".Archive", ".Ham radio", ".Sent", ".Choir"]);
    assert_eq!(summary(&reading), "choir:.Choir ham radio:.Ham radio ham:.Archive ham:top");
    assert_says(&reading.account.warnings[0], &["no junk folder", "spam=PATH"]);
}

#[test]
fn a_corpus_in_mboxes_is_labelled_as_any_corpus() {
    let files = ["good.mbox", "spam.mbox", "ham/2002.mbox", "spam_train.mbox"];
    let reading = mailbox(&files.map(|name| (name, enveloped("To: b", name))));
    assert_eq!(
        summary(&reading),
        "good:good.mbox ham:ham/2002.mbox spam:spam.mbox spam:spam_train.mbox"
    );
    assert!(!mailbox(&[("ham/1", mail("a")), ("spam/1", mail("b"))]).account.is_mailbox);
}

#[test]
fn folder_names_in_imaps_utf7_are_decoded() {
    let [spam, sent] = [".&BCEEPwQwBDw-", ".&BB4EQgQ,BEAEMAQyBDsENQQ9BD0ESwQ1-"];
    let reading = maildirs(&["top", spam, sent, ".Courrier ind&AOk-sirable", ".R&D", ".A &- B"]);
    assert_eq!(summary(&reading), format!("ham:top spam:{spam} spam:.Courrier ind&AOk-sirable"));
    assert_says(&reasons(&reading), &["sent mail", "\"r&d\"", "\"a & b\""]);
    let lone = |subject| enveloped("To: b", subject);
    assert_eq!(summary(&mailbox(&[("INBOX", lone("a")), (&spam[1..], lone("b"))])), "ham:a spam:b");
}

#[test]
fn gmail_through_mbsync_gives_each_received_mail_once() {
    let mut files = Vec::new();
    for (folder, subjects) in [
        ("INBOX", "inbox"),
        ("[Gmail]/Tous les messages", "inbox archived mine filed"),
        ("[Gmail]/Important", "inbox archived"),
        ("[Gmail]/Messages envoy&AOk-s", "mine"),
        ("[Gmail]/Spam", "junk"),
        ("Chorale", "filed"),
    ] {
        for subject in subjects.split(' ') {
            // mbsync gives each copy a header of its own.
            let copy =
                format!("X-TUID: {}\nMessage-ID: <{subject}>\n{}", files.len(), mail(subject));
            files.push((format!("{folder}/cur/{}:2,S", files.len()), copy));
        }
    }
    let reading =
        mailbox(&Vec::from_iter(files.iter().map(|(path, copy)| (&**path, copy.clone()))));
    assert_eq!(summary(&reading), "ham:archived ham:filed ham:inbox spam:junk");
    assert_eq!(reading.account.seen, 10);
}

#[test]
fn junk_wins_over_the_copy_that_stays_in_thunderbirds_inbox() {
    let one = |id: &str, subject| enveloped(&format!("Message-ID: <{id}>"), subject);
    let inbox = one("a", "same") + &one("b", "same") + &one("c", "prize") + &one("d", "binned");
    // The last spam reuses the id of a real mail.
    let junk = one("c", "[SPAM] prize") + &one("a", "pills");
    let folder =
        Folder::with(&[("m/INBOX", &inbox), ("m/Junk", &junk), ("m/Trash", &one("d", "binned"))]);
    assert_eq!(summary(&folder.read(&["m"])), "ham:same ham:same spam:pills spam:prize");
    let named = folder.read(&["ham=m/INBOX", "spam=m/Junk"]);
    assert_eq!(summary(&named), "ham:binned ham:same ham:same spam:pills spam:prize");
    assert_eq!(folder.try_read(&["m"], &optional()).unwrap().messages.len(), 7);
}

#[test]
fn a_from_line_may_have_any_date() {
    let lines = [
        "root  Mon, 25 Mar 2024 14:30:00 +0000",
        "ann 2024-03-25T14:30:00Z",
        "ann lun. 25 mars 14:30 2024",
        "ann 1711377000",
        "root",
    ];
    let mbox: String = lines.map(|line| format!("From {line}\n{}body\n\n", mail("a"))).concat();
    assert_eq!(pairs(&file("Inbox.mbox", mbox)), [("ham", "a\n\nbody"); 5]);
}

#[test]
fn content_length_is_believed_where_a_mail_or_the_end_follows() {
    let body = format!("see below\n\n{}", enveloped("To: c", "quoted"));
    let stating = |length: usize| {
        let mail = mail("outer");
        format!("From - Tue Jan  7 09:00:00 2025\nContent-Length: {length}\n{mail}{body}\n")
    };
    let count = |mbox: String| file("Inbox", mbox).messages.len();
    let last = enveloped("To: b", "last");
    assert_eq!(count(stating(body.len()) + &last), 2);
    assert_eq!(count(last.clone() + &stating(body.len())), 2);
    for wrong in [3, body.len() - 9, body.len() + 9, 1 << 20, usize::MAX] {
        assert_eq!(count(stating(wrong) + &last), 3, "{wrong}");
    }
    // More than the reader holds at once.
    assert_eq!(count(stating(body.len()).repeat(30_000)), 30_000);
}

#[test]
fn only_the_flag_in_x_status_means_deleted() {
    let states = ["D", "DF", "AF", "DELIVERED", "PASSED", "DRAFT"];
    let mbox: String = states.map(|state| enveloped(&format!("X-Status: {state}"), state)).concat();
    assert_eq!(summary(&file("Inbox", mbox)), "ham:AF ham:DELIVERED ham:DRAFT ham:PASSED");
}

#[test]
fn protons_export_is_refused_unless_it_is_given_a_label() {
    let about = r#"{"Version": 1, "Payload": [{"ID": "0", "Name": "Inbox"}]}"#;
    let folder = Folder::with(&[
        ("p/a.eml", &mail("a")),
        ("p/a.metadata.json", about),
        ("p/labels.json", about),
    ]);
    assert_says(&folder.refusal(&["p"]), &["Proton", "Thunderbird", "spam=PATH"]);
    assert_eq!(summary(&folder.read(&["ham=p"])), "ham:a");
}

#[test]
fn an_emptied_junk_folder_still_leaves_the_users_folders_out() {
    let maildir = Folder::with(&[("Mail/cur/1", &mail("a")), ("Mail/.Work/cur/1", &mail("b"))]);
    maildir.add("Mail/.Junk/cur/", "");
    let (inbox, work) = (enveloped("X-A: 1", "a"), enveloped("X-A: 1", "b"));
    let thunderbird =
        Folder::with(&[("Mail/Inbox", &inbox), ("Mail/Work", &work), ("Mail/Junk", "")]);
    for folder in [maildir, thunderbird] {
        assert_eq!(pairs(&folder.read(&["Mail"])), [("ham", "a")]);
    }
}

#[test]
fn a_corpus_in_mboxes_keeps_its_repeats() {
    let twice = enveloped("Message-ID: <1@example.org>", "a").repeat(2);
    let folder = Folder::with(&[("c/ham.mbox", &twice), ("c/spam.mbox", &twice)]);
    assert_eq!(folder.read(&["c"]).messages.len(), 4);
}

#[test]
fn loose_mails_that_a_mail_program_saved_are_private() {
    let is_private = |ham: &str, spam: &str, extension: &str| {
        let mail = |subject| format!("From: ann@example.org\nSubject: {subject}\n\nHello");
        let folder = Folder::with(&[
            (&format!("{ham}/1{extension}"), &mail("a")),
            (&format!("{spam}/1{extension}"), &mail("b")),
        ]);
        folder.read(&[&format!("ham={ham}"), &format!("spam={spam}")]).account.is_mailbox
    };
    assert!(is_private("Archive", "Junk", ".eml") && is_private("Family", "Spam", ".eml"));
    assert!(is_private("Archiv", "Spam", ""));
    assert!(!is_private("legitimate", "phishing", ".eml") && !is_private("0", "1", ".eml"));
    assert!(!is_private("easy_ham", "spam", ".eml") && !is_private("good", "bad", ""));
}

#[test]
fn a_mail_in_both_junk_and_the_inbox_is_spam_and_the_user_is_told() {
    let [kept, moved] = ["kept", "moved"].map(|text| enveloped("To: b", text));
    let inbox = kept + &moved + &moved;
    let reading = Folder::with(&[("m/Inbox", &inbox), ("m/Junk", &moved)]).read(&["m"]);
    assert_eq!(summary(&reading), "ham:kept spam:moved");
    assert_says(&reading.account.warnings[0], &["1 mail in both junk and the inbox", "compact"]);
}
