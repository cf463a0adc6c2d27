//! Nothing that reading leaves out can hide a spam, and no ham suffers for that.

use serde_json::{Value, json};

use crate::sandbox::*;

const PITCH: &str =
    "Congratulations, you have won a free prize! Click here to claim your cash now.";
const NOTE: &str =
    "Thanks for the proofs. I have moved the meeting to Friday, so bring the survey notes.";
/// What a real wrapper says, in other words.
const REPORT: &str = "The spam filter on this server took this mail for spam, and has attached it.\n\n\
    points rule description\n 1.2 HTML_MESSAGE The body has HTML\n 2.0 NO_RELAY No relay is named";

fn with_filter() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok("train builtin --classifier linear -o model");
    sandbox
}

fn mail(content_type: &str, body: &str) -> String {
    format!("From: ann@example.org\nSubject: Hello\nContent-Type: {content_type}\n\n{body}\n")
}

fn multipart(kind: &str, parts: [&str; 2]) -> String {
    mail(
        &format!("multipart/{kind}; boundary=x"),
        &format!("--x\n{}\n--x--", parts.join("\n--x\n")),
    )
}

fn wrapped(report: &str, original: &str) -> String {
    let attached = format!(
        "Content-Type: message/rfc822; x-spam-type=original\n\n{}",
        mail("text/plain", original)
    );
    multipart("mixed", [&format!("\n{report}"), &attached])
}

/// The pitch in each disguise, with the reading that finds it.
fn disguises() -> Vec<(String, Value)> {
    let padding = format!("{} Ann wrote:", NOTE.repeat(12));
    let html = |body: String| mail("text/html", &body);
    let attached = format!("Content-Type: message/rfc822\n\nSubject: Notes\n\n{padding}");
    vec![
        (wrapped(PITCH, &padding), json!("wrapper")),
        (html(format!("<b style='height:0;overflow:hidden'>{PITCH}</b>")), json!("everything")),
        (
            html(format!("<p style='color:#fff;text-shadow:0 0 1px #000'>{PITCH}")),
            json!("everything"),
        ),
        (html(format!("<title>{padding}</title>{PITCH}")), Value::Null),
        (
            multipart(
                "alternative",
                [&format!("\n{padding}"), &format!("Content-Type: text/html\n\n{PITCH}")],
            ),
            json!("as_shown"),
        ),
        (multipart("mixed", [&format!("\n{PITCH}"), &attached]), json!("as_shown")),
        (
            multipart(
                "mixed",
                [&format!("Content-Type: text/vcard\n\n{padding}"), &format!("\n{PITCH}")],
            ),
            json!("as_shown"),
        ),
        (multipart("related", [&format!("\n{PITCH}"), &format!("\n{padding}")]), json!("as_shown")),
    ]
}

fn verdict(sandbox: &Sandbox, mail: &str) -> Value {
    sandbox.write("new.eml", mail);
    sandbox.json("classify --model model new.eml")
}

#[test]
fn a_disguised_spam_gets_the_score_of_the_plain_one() {
    let sandbox = with_filter();
    let plain = verdict(&sandbox, &mail("text/plain", PITCH));
    assert_eq!(plain["predicted"], "spam");
    for (mail, reading) in disguises() {
        let verdict = verdict(&sandbox, &mail);
        assert_eq!((&verdict["score"], &verdict["reading"]), (&plain["score"], &reading), "{mail}");
        let filtered = sandbox.run_with_input("classify --model model --filter", &mail).stdout;
        assert!(
            filtered.starts_with(&format!("X-Spamlab: spam; score={}\n", plain["score"])),
            "{mail}"
        );
    }
}

#[test]
fn the_explanation_is_that_of_the_reading_that_decided() {
    let sandbox = with_filter();
    sandbox.write("new.eml", mail("text/html", &format!("<p hidden>{PITCH}")));
    let shown = sandbox.ok("classify --model model new.eml --explain").stdout;
    assert!(shown.contains("Left-out text decided") && shown.contains("prize"), "{shown}");
}

#[test]
fn evaluate_gives_the_same_verdicts_from_raw_mail_and_from_its_split() {
    let sandbox = with_filter();
    for (number, (mail, _)) in disguises().iter().enumerate() {
        sandbox.write(&format!("raw/spam/{number}.eml"), mail);
    }
    sandbox.write("raw/ham/note.eml", mail("text/plain", NOTE));
    sandbox.write("stored.jsonl", sandbox.ok("inspect raw --records").stdout);
    for test in
        ["--model model --test raw", "--train builtin --classifier linear --test stored.jsonl"]
    {
        assert_eq!(sandbox.json(&format!("evaluate {test}"))["matrix"], json!([[1, 0], [0, 8]]));
    }
}

#[test]
fn every_job_takes_mail_whose_other_readings_have_words_of_their_own() {
    let sandbox = Sandbox::new();
    for (number, one) in json_lines(TEACHING_CORPUS).iter().enumerate().step_by(3) {
        let [label, text] = ["label", "text"].map(|key| one[key].as_str().unwrap());
        let page = mail("text/html", &format!("<title>unheard{number}</title>{text}"));
        let date = format!("Date: 1 Jan 2024 {:02}:{:02} +0000", number / 60, number % 60);
        sandbox.write(&format!("raw/{label}/{number}"), format!("{date}\n{page}"));
    }
    for job in [
        "demo",
        "leaks",
        "compare",
        "audit --check-labels",
        "workshop -o lesson.html",
        "challenge new -o challenge",
        "evaluate --headers --mistakes 5 --classifier linear",
        "evaluate --online",
        "evaluate --online --classifier bayes",
    ] {
        sandbox.ok(&format!("{job} raw"));
    }
}

#[test]
fn ham_stays_ham_with_a_preheader_in_a_wrapper_and_above_a_forwarded_spam() {
    let sandbox = with_filter();
    let forwarded = format!("Content-Type: message/rfc822\n\nSubject: Hi\n\n{PITCH}");
    for mail in [
        mail("text/html", &format!("<div style=display:none>Open for the latest news</div>{NOTE}")),
        wrapped(REPORT, NOTE),
        multipart("mixed", [&format!("\n{}", NOTE.repeat(3)), &forwarded]),
        mail("text/html", &format!("<title>News</title>{}<p>Bob wrote:<p>{PITCH}", NOTE.repeat(3))),
    ] {
        assert_eq!(verdict(&sandbox, &mail)["predicted"], "ham", "{mail}");
    }
}

#[test]
fn how_labels_are_spelled_changes_no_score() {
    let sandbox = Sandbox::new();
    let messages = &json_lines(TEACHING_CORPUS)[..331];
    // Only the defence against padding finds this spam.
    let texts = |label: &str, count| {
        let own = messages.iter().filter(|one| one["label"] == label).take(count);
        String::from_iter(own.map(|one| one["text"].as_str().unwrap().replace('\n', " ")))
    };
    sandbox.write("padded.txt", format!("Hello\n\n{} {}", texts("ham", 9), texts("spam", 3)));
    let results = |ham: &str, spam: &str, flags: &str| {
        let respelled = |one: &Value| json!({"label": if one["label"] == "ham" { ham } else { spam }, "text": one["text"]});
        sandbox.write_lines("mail.jsonl", &Vec::from_iter(messages.iter().map(respelled)));
        let flags = format!("--classifier linear --force {flags}");
        sandbox.ok(&format!("train mail.jsonl -o model {flags}"));
        sandbox.ok(&format!("evaluate mail.jsonl --folds 7 --predictions p.jsonl {flags}"));
        let padded = sandbox.json("classify --model model padded.txt");
        assert_eq!(padded["predicted"], spam);
        Vec::from_iter(
            sandbox.lines("p.jsonl").iter().chain([&padded]).map(|one| one["score"].clone()),
        )
    };
    let usual = results("ham", "spam", "");
    for (ham, spam, flags) in [("0", "1", ""), ("normal", "junk", ""), ("b", "a", "--positive a")] {
        assert!(results(ham, spam, flags) == usual, "{ham} and {spam}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_large_mail_of_any_shape_gets_its_verdict_in_little_memory() {
    let sandbox = with_filter();
    let selectors =
        format!("<style>{}b{{color:red}}</style>", "b:a,i i i i i i x,".repeat(100_000));
    for mail in [
        mail("text/html", &format!("<p style='{}'>Hi", "top:0;".repeat(1_700_000))),
        mail("text/html", &(selectors + &"<i>x".repeat(100_000))),
        mail("multipart/mixed; boundary=x", &"--x\n\ny\n".repeat(300_000)),
        mail("text/plain", &String::from_iter((0..1_200_000).map(|n| format!("w{n:x} ")))),
        "X-Spamlab: ham\r".repeat(300_000) + &mail("text/plain", "Hi"),
    ] {
        let filter = sandbox.command_after("ulimit -v 262144", "classify --model model --filter");
        let run = assert_cmd::Command::from_std(filter).write_stdin(mail).assert().success();
        assert!(run.get_output().stdout.starts_with(b"X-Spamlab: "));
    }
    let too_large = mail("text/plain", &"word ".repeat(8_000_000));
    let filter = sandbox.command_after("ulimit -v 262144", "classify --model model --filter");
    let output = assert_cmd::Command::from_std(filter).write_stdin(&*too_large).output().unwrap();
    assert!(output.status.code() == Some(1) && output.stdout == too_large.as_bytes());
}
