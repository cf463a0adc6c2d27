//! What an earlier filter wrote on a mail.

use super::*;
use itertools::Itertools;

fn text(subject: &str) -> String {
    let mail = format!("From: a@example.org\nSubject: {subject}\n\nbody");
    unlabelled("m.eml", mail).messages.remove(0).text
}

#[test]
fn a_filters_tag_comes_off_the_subject() {
    for subject in [
        "***SPAM*** *Win* now",
        "*****SPAM***** *Win* now",
        "*** SPAM *** *Win* now",
        "* * * spam * * * *Win* now",
        "***SPAM*** (7.3) *Win* now",
        "***SPAM(7.3)*** *Win* now",
        "[SPAM]*Win* now",
        "[Spam 7.3/5.0]: *Win* now",
        "[SPAM:### 84%] *Win* now",
        "[?? Probable Spam] *Win* now",
        "[***SPAM*** Score/Req: 05.03/4.5] *Win* now",
        "{Spam?} {Disarmed} *Win* now",
        "(SPAM? 08.00) *Win* now",
        "SPAM-HIGH: *Win* now",
        "[BULK] ***UNCHECKED*** *Win* now",
        "[SPAM-Verdacht] [Spam level 5] *Win* now",
        "*** GMX Spamverdacht *** *Win* now",
        "[ESET SPAM] [PossibleSpam] [Junk E-mail] *Win* now",
        "--SPAM-- ==SPAM== 【SPAM】 *Win* now",
        "[Pourriel] [迷惑メール] [Correo no deseado] *Win* now",
        "[SPAM](12) *Win* now",
        "***SPAM*** 7.3 *Win* now",
        "*Win* now {Spam?}",
        "[SPAM] *Win* now [SPAM]",
        "*Win* now ***SPAM***",
        "=?utf-8?q?=2A=2A=2ASPAM=2A=2A=2A_*Win*_now?=",
    ] {
        assert_eq!(text(subject), "*Win* now\n\nbody", "{subject}");
    }
    assert_eq!(text("[SPAM]"), "body");
    assert_eq!(text("[EXTERNAL] [SPAM] Re: ***SPAM*** Hi"), "[EXTERNAL] Re: Hi\n\nbody");
    assert_eq!(text("[SPAM] 4.99 a month"), "4.99 a month\n\nbody");
}

#[test]
fn what_a_person_wrote_stays() {
    for subject in [
        "Spam: a history",
        "[anti-spam] rules",
        "[spamassassin-users] hello",
        "Re: why was this [SPAM] tagged?",
        "(bulk) order of paper",
        "*** SALE *** today",
        "I hate *spam*",
        "!!! VIRUS DETECTED !!! call now",
        "[Spam filter question] help",
        "[mailguard bulksig lowrep] prize",
        "[",
    ] {
        assert_eq!(text(subject), format!("{subject}\n\nbody"));
    }
}

#[test]
fn tags_come_off_in_tables_too_and_are_counted() {
    let reading =
        file("a.csv", "label,text\nspam,[SPAM] Win\nspam,Subject: {Spam?} Cash\nham,Hi\n");
    assert_eq!(pairs(&reading), [("spam", "Win"), ("spam", "Subject: Cash"), ("ham", "Hi")]);
    assert_eq!(
        reading.account.guesses,
        ["an earlier filter's marker removed from 2 messages".into()]
    );
}

#[test]
fn the_original_comes_out_of_spamassassins_report() {
    let wrapped = |kind: &str, boundary: &str, inside: &str| {
        format!(
            "From: filter@example.org\nSubject: *****SPAM***** Win\nX-Spam-Flag: YES\n\
             Content-Type: multipart/mixed; boundary={boundary}\n\n--{boundary}\n\nRules that fired\n\
             --{boundary}\nContent-Type: {kind}\nContent-Disposition: attachment\n\n{inside}\n--{boundary}--\n"
        )
    };
    let read = |mail: &str| {
        read_bytes("m.eml", mail.as_bytes(), &ReadSettings { headers: true, ..optional() }).unwrap()
    };
    let original = "From: ann@example.org\nDate: 1 Jan 2024 10:00 +0000\nSubject: Win\n\nA prize";
    let once = wrapped("message/rfc822; x-spam-type=original", "a", original);
    let twice = wrapped("text/plain; x-spam-type=\"original\"", "b", &once);
    for mail in [once, twice] {
        let mut message = read(&mail).messages.remove(0);
        assert_eq!(std::mem::take(&mut message.other_readings)[0].text, "Win\n\nRules that fired");
        assert_eq!([message], &read(original).messages[..]);
        assert_says(
            &read(&mail).account.guesses.iter().join(";"),
            &["report removed from 1 message"],
        );
    }
    let forwarded = read(&wrapped("message/rfc822", "a", original));
    assert_eq!(
        forwarded.messages[0].text,
        "Win\n\nRules that fired\n\n________________________________\n\nWin\n\nA prize"
    );
}

#[test]
fn a_spam_cannot_hide_behind_a_harmless_original() {
    for (kind, pitch) in [("text/plain", "Buy pills"), ("text/html", "<!-- spam -->Buy pills")] {
        let mail = format!(
            "Subject: Offer\nContent-Type: multipart/mixed; boundary=a\n\n--a\nContent-Type: {kind}\n\n{pitch}\n\
             --a\nContent-Type: message/rfc822; x-spam-type=original\n\nSubject: Lunch\n\nAt noon?\n--a--\n"
        );
        let reading = unlabelled("m.eml", mail);
        assert!(reading.messages[0].texts().any(|text| text == "Offer\n\nBuy pills"), "{kind}");
    }
}
