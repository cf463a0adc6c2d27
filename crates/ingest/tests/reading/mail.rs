use super::*;
use itertools::Itertools;

fn one(mail: impl AsRef<[u8]>) -> Message {
    let mut reading = unlabelled("mail", mail);
    assert_eq!(reading.messages.len(), 1);
    reading.messages.remove(0)
}

fn html(body: &str) -> String {
    one(format!("Content-Type: text/html\n\n{body}")).text
}

const MAIL: &str = "Received: by example.org; Thu, 22 Aug 2002 07:36:16 -0400 (EDT)\n\
    Received: by example.net; Thu, 22 Aug 2002 01:00:00 +0000\n\
    From: Ann Lee <Ann@Example.org>\nDate: Mon, 1 Jan 1980 00:00:00 +0000\n\
    Subject: =?iso-8859-1?q?Caf=E9?=\n at five\n\nShall we?\nFrom here it is near.\n";

#[test]
fn text_is_subject_and_body_with_any_line_ends() {
    for end in ["\n", "\r\n", "\r"] {
        let message = one(MAIL.replace('\n', end));
        assert_eq!(message.text, "Café at five\n\nShall we?\nFrom here it is near.");
        assert_eq!(message.sender.as_deref(), Some("ann@example.org"));
        assert_eq!(date(&message), "2002-08-22T11:36:16Z");
        assert_eq!(message.headers, "");
    }
}

#[test]
fn date_is_used_when_nothing_was_received() {
    let message = one("From: a@example.org\nDate: 5 Mar 02 10:00 PST\n\nHi");
    assert_eq!(date(&message), "2002-03-05T18:00:00Z");
}

#[test]
fn headers_are_kept_apart_from_the_text() {
    let mail = b"Subject: Hi\nFrom: =?utf-8?b?w4ls?= <e@example.org>\nX-Long: a\n\tb\n\nBody";
    let reading = read_bytes("m", mail, &ReadSettings { headers: true, ..optional() }).unwrap();
    assert_eq!(reading.messages[0].headers, "From: Él <e@example.org>\nX-Long: a b");
    assert_eq!(reading.messages[0].text, "Hi\n\nBody");
}

#[test]
fn a_body_right_below_the_subject_is_not_taken_for_headers() {
    assert_eq!(one("Subject: gas\r\nto: bob\r\nfrom: ann").text, "gas\n\nto: bob\nfrom: ann");
    assert_eq!(one("Subject: gas\nnote: up\n\nmore").text, "gas\n\nnote: up\n\nmore");
    assert_eq!(one("Subject: \r\n").text, "");
}

#[test]
fn a_text_without_headers_is_kept_whole() {
    for text in
        ["Just words", "Note: this\n\nand that", "Date: tomorrow\nat noon", "From me\nto: you"]
    {
        assert_eq!(one(text).text, text);
    }
}

#[test]
fn html_keeps_words_apart_and_link_hosts() {
    assert_eq!(html("<div>one</div><div>two</div><td>3</td><td>4</td>"), "one\ntwo\n3 4");
    assert_eq!(
        html("<a HREF='HTTP://me@Shop.example/x?y'>buy</a>now"),
        "buy http://shop.example now"
    );
    assert_eq!(html("1 < 2 &amp; V<b></b>ia<!-- x -->gra&nbsp;too"), "1 < 2 & Viagra too");
    assert_eq!(html("<style>p {}</style><script>a<b</script>shown"), "shown");
    assert_eq!(html("<!--rotate>still shown"), "still shown");
}

#[test]
fn both_alternatives_are_read_and_attachments_are_not() {
    let mail = "Content-Type: multipart/mixed; boundary=b\n\npreamble\n--b\n\
        Content-Type: multipart/alternative; boundary=b2\n\n--b2\n\ninnocent\n--b2\n\
        Content-Type: text/html\nContent-Transfer-Encoding: base64\n\nPGI+cGlsbHM8L2I+\n--b2--\n\
        --b\nContent-Type: text/plain\nContent-Disposition: attachment\n\nsecret\n\
        --b\nContent-Type: image/png\n\npixels\n\
        --b\nContent-Type: message/rfc822\n\nSubject: inner\n\nforwarded\n--b--\n";
    assert_eq!(
        one(mail).text,
        "innocent\n\npills\n\n________________________________\n\ninner\n\nforwarded"
    );
}

#[test]
fn with_its_boundary_missing_the_raw_body_is_the_text() {
    assert_eq!(one("Content-Type: multipart/mixed; boundary=b\n\nall of it").text, "all of it");
    assert_eq!(one("Content-Type: multipart/mixed\n\nall of it").text, "all of it");
}

#[test]
fn faulty_transfer_encodings_lose_nothing() {
    let text = |encoding, body| {
        one(format!("From: a\nContent-Transfer-Encoding: {encoding}\n\n{body}")).text
    };
    assert_eq!(text("Quoted-Printable", "caf=C3=A9 so=\nft a=z"), "café soft a=z");
    assert_eq!(text("base64", "aGVsbG8=\n\n-- list footer"), "hello\n\n-- list footer");
    assert_eq!(text("quoted-printable", "one\rtwo =3D== caf=C3=A9"), "one\ntwo === café");
    assert_eq!(
        text("quoted-printable", "x.org/?id=a\nbuy=\n now, a=b =41 =  \nc="),
        "x.org/?id=a\nbuy now, a=b A c"
    );
    for stated in ["quoted-printable;", "\"Quoted-Printable\"", "(as usual) quoted-printable (yes)"]
    {
        assert_eq!(text(stated, "caf=C3=A9 wor=\nld"), "café world", "{stated}");
    }
    assert_eq!(text("base64; charset=utf-8", "aGVsbG8="), "hello");
    assert_eq!(text("base64", "aGVs bG8g\ndGhl cmU="), "hello there");
    assert_eq!(text("base64", "not encoded!"), "not encoded!");
    assert_eq!(text("base64", "!\naGVsbG8g\ndGhl.cmUgYW5kIGhlcmU="), "hello there and here");
    assert_eq!(text("8bit (once (it was) base64)", "as written"), "as written");
    let disguised = one("From: a\nContent-Transfer-Encoding: base64\n\nc.H.J.p.e.m.U.=");
    assert_eq!(disguised.other_readings[0].text, "prize");
}

#[test]
fn the_declared_charset_wins_and_undecodable_bytes_are_counted() {
    assert_eq!(one(b"Content-Type: text/plain; charset=KOI8-R\n\n\xc4\xc1").text, "да");
    assert_eq!(one(b"Content-Type: text/plain; charset=cp850\n\ncaf\x82").text, "café");
    assert_eq!(one(b"Content-Type: text/plain; charset=utf-7\n\ncaf+AOk-").text, "café");
    let mail = b"Subject: caf\xe9\n\n\xa3 5";
    let lossy = unlabelled("m", mail);
    assert_says(&lossy.account.warnings[0], &["2 characters", "--encoding"]);
    let named =
        read_bytes("m", mail, &ReadSettings { encoding: Some("latin-1".into()), ..optional() })
            .unwrap();
    assert_eq!((pairs(&named), named.account.warnings.len()), (vec![("", "café\n\n£ 5")], 0));
}

#[test]
fn a_few_undecodable_mails_among_many_are_mentioned_without_a_warning() {
    let mail = |body: &[u8]| [b"From - \nTo: a\nSubject: b\n\n", body, b"\n\n"].concat();
    let account = file("Inbox", [mail(b"\xa3 5"), mail(b"five").repeat(20)].concat()).account;
    assert_says(&account.guesses.iter().join(";"), &["1 character", "1 message", "--encoding"]);
    assert_eq!(account.warnings, []);
}

#[test]
fn a_mail_is_read_however_deep_it_nests() {
    let innermost = "Content-Transfer-Encoding: base64\n\ncHJpemU=\n";
    let level = |n| format!("Content-Type: multipart/mixed; boundary=b{n}\n\n--b{n}\n");
    let parts = String::from_iter((0..10_000).map(level));
    assert_says(&one(format!("{parts}{innermost}")).text, &["prize"]);
    let mails = "Content-Type: message/rfc822\n\n".repeat(100_000);
    assert_says(&one(format!("{mails}\nprize")).text, &["prize"]);
}

#[test]
fn a_header_may_have_space_before_its_colon() {
    let message =
        one("From : ann@example.org\nSubject\t: Hi\nContent-Transfer-Encoding : base64\n\nd2lu");
    assert_eq!((&*message.text, message.sender.as_deref()), ("Hi\n\nwin", Some("ann@example.org")));
}

#[test]
fn a_boundary_is_found_after_any_number_of_attributes() {
    let pieces = String::from_iter((0..50_000).map(|n| format!("a{n}*1=b; ")));
    assert_eq!(
        one(format!("Content-Type: multipart/mixed; {pieces}boundary=b\n\n--b\n\nyes\n--b--")).text,
        "yes"
    );
}

#[test]
fn an_mbox_splits_only_at_real_separators() {
    let quoted = MAIL.replace("\nFrom here", "\n>From here");
    let mbox = format!("From ann@example.org Thu Aug 22 12:36:23 2002\n{MAIL}\nFrom - \n{quoted}");
    let text = one(MAIL).text;
    for end in ["\n", "\r\n"] {
        let reading = file("Junk.mbox", mbox.replace('\n', end));
        assert_eq!(pairs(&reading), [("spam", &*text); 2]);
        assert_eq!(ids(&reading), ["Junk.mbox:1", "Junk.mbox:12"]);
    }
}

#[test]
fn a_long_mbox_keeps_its_count_and_order() {
    let mail =
        |n| format!("From a Thu Aug 22 12:36:23 2002\nSubject: {n}\n\n{}\n\n", "x".repeat(997));
    let reading = file("Inbox", (0..9000).map(mail).collect::<String>());
    assert_eq!(reading.messages.len(), 9000);
    for (n, message) in reading.messages.iter().enumerate() {
        assert_eq!(message.text, format!("{n}\n\n{}", "x".repeat(997)));
        assert_eq!(message.id, format!("Inbox:{}", 5 * n + 1));
    }
}

#[test]
fn googles_export_is_labelled_by_its_header_and_not_its_name() {
    let mail = |labels| {
        format!(
            "From 1@xxx Thu Aug 22 12:36:23 +0000 2002\nX-GM-THRID: 1\nX-Gmail-Labels: {labels}\nSubject: Hi\n\n"
        )
    };
    let reading =
        file("All mail Including Spam and Trash.mbox", mail("Inbox") + &mail("Spam,Unread"));
    assert_eq!(pairs(&reading), [("ham", "Hi"), ("spam", "Hi")]);
}

#[test]
fn apple_mails_wrapping_is_dropped() {
    let reading = unlabelled("1.emlx", b"17   \nSubject: Hi\n\nBody<plist/>");
    assert_eq!(pairs(&reading), [("", "Hi\n\nBody")]);
}

#[test]
fn input_to_classify_is_one_message_unless_plainly_more() {
    for text in ["Hello, Ann\nCall, text, or write\nBye, Bob", "see example.org\nor example.net"] {
        assert_eq!(one(text).text, text);
    }
    for table in ["id,text\n1,a b\n2,c d", "{\"text\":\"a b\"}\n{\"text\":\"c d\"}"] {
        let reading = unlabelled("standard input", table);
        assert_eq!(pairs(&reading), [("", "a b"), ("", "c d")]);
    }
}
