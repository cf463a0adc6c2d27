//! Each route by which a leaked score could come out unmarked, or a false statement be made.

use serde_json::{Value, json};

use crate::sandbox::*;

/// Labels that only Gmail's header and a filter's tell.
fn with_takeout() -> Sandbox {
    let sandbox = Sandbox::new();
    let one = |(n, message): (usize, Value)| {
        let (folder, flag) = if n / 7 % 2 == 0 { ("Inbox", "no") } else { ("Spam", "yes") };
        let words = message["text"].as_str().unwrap().rsplit(' ').next().unwrap();
        format!(
            "From 1@xxx Mon Jan 01 10:00:00 +0000 2024\nX-Gmail-Labels: {folder}\nX-Spam-Flag: {flag}\n\
             X-Desk: one\nFrom: a@example.org\nTo: b@example.org\n\n{words}\n\n"
        )
    };
    sandbox.write("all.mbox", mail().into_iter().enumerate().map(one).collect::<String>());
    sandbox
}

fn flat(run: Run) -> String {
    Vec::from_iter(run.stdout.split_whitespace()).join(" ")
}

#[test]
fn headers_that_tell_the_label_are_left_out_and_still_audited() {
    let sandbox = with_takeout();
    let accuracy = |line: &str| {
        sandbox.json(&format!("evaluate {line} --headers --classifier linear"))["accuracy"]
            .as_f64()
            .unwrap()
    };
    assert!(accuracy("all.mbox --folds 5") < 0.7);
    assert_eq!(accuracy("all.mbox --folds 5 --keep-header X-SPAM-flag"), 1.0);
    sandbox
        .ok("split all.mbox --headers -o split")
        .says("headers left out: x-desk, x-gmail-labels, x-spam-flag");
    assert!(accuracy("--train split/train.jsonl --test split/test.jsonl") < 0.8);
    for mail in
        ["all.mbox", "all.mbox --headers", "--train split/train.jsonl --test split/test.jsonl"]
    {
        assert!(sandbox.ok(&format!("audit {mail}")).stdout.contains("[shortcut-header]"));
    }
    sandbox
        .ok("inspect all.mbox --headers --drop-header x-dsk")
        .says("No message has a header called x-dsk");
}

#[test]
fn a_model_keeps_its_choice_of_headers() {
    let sandbox = with_takeout();
    sandbox.ok("train all.mbox --headers --drop-header to --keep-header x-spam-flag -o model");
    let run = sandbox.ok("classify --model model all.mbox");
    run.says("headers left out: to, x-desk, x-gmail-labels (");
    sandbox.run("classify --model model all.mbox --headers --drop-header to").ends_with(2);
}

#[test]
fn a_leak_stays_marked_from_predictions_to_score() {
    let sandbox = Sandbox::trained();
    let leaked = &sandbox.json("evaluate mail.jsonl --by random --predictions random.csv")["leaked_messages"];
    assert!(leaked.as_u64() > Some(0));
    assert_eq!(&sandbox.json("score random.csv")["leaked_messages"], leaked);

    sandbox.ok("classify --model model mail.jsonl --predictions all.jsonl");
    assert_eq!(
        sandbox.json("score all.jsonl")["leaked_messages"],
        sandbox.lines("split/train.jsonl").len()
    );
    assert!(sandbox.ok("score all.jsonl").stdout.contains("LEAKED"));
    sandbox.ok("classify --model model split/test.jsonl --predictions new.jsonl");
    assert_eq!(sandbox.json("score new.jsonl")["leaked"], Value::Null);

    sandbox.write("best.csv", "label,predicted\nham,ham\nspam,spam\n");
    sandbox.write("seen.csv", "label,predicted,leaked\nham,spam,FALSE\nspam,spam,TRUE\n");
    assert!(sandbox.ok("score best.csv seen.csv").stdout.contains("seen.csv (LEAKED)"));
}

#[test]
fn another_similarity_is_stated_beside_every_score() {
    let sandbox = Sandbox::trained();
    sandbox.ok("train split/train.jsonl --similarity 1 -o lax");
    let note = "similarity of 1, not the usual 0.8";
    for line in [
        "demo",
        "evaluate",
        "compare",
        "leaks --only near-copies",
        "leaks --only future,near-copies",
    ] {
        assert!(
            flat(sandbox.ok(&format!("{line} mail.jsonl --similarity 1"))).contains(note),
            "{line}"
        );
        assert!(
            !flat(sandbox.ok(&format!("{line} mail.jsonl"))).contains("not the usual"),
            "{line}"
        );
    }
    assert!(
        flat(sandbox.ok("evaluate --model lax --test split/test.jsonl --html page.html"))
            .contains(note)
    );
    assert!(String::from_utf8(sandbox.bytes("page.html")).unwrap().contains(note));
}

#[test]
fn repeats_of_earlier_mail_are_not_stamped_as_cheating() {
    let sandbox = Sandbox::new();
    sandbox.write_lines("old.jsonl", &mail()[..47]);
    sandbox.write_lines("new.jsonl", &mail()[47..]);
    let is_stamped = |line: &str, status| {
        let run = sandbox.run(&format!("{line} --html page.html --force")).ends_with(status);
        let on_page =
            String::from_utf8(sandbox.bytes("page.html")).unwrap().contains("<strong>LEAKED");
        assert_eq!(run.stdout.contains("LEAKED"), on_page, "{line}");
        on_page
    };
    assert!(!is_stamped("evaluate mail.jsonl --online", 0));
    for (sides, is_cheating) in [
        ("--train old.jsonl --test new.jsonl", false),
        ("--train new.jsonl --test old.jsonl", true),
    ] {
        assert_eq!(is_stamped(&format!("evaluate {sides} --allow-leaks"), 0), is_cheating);
        assert_eq!(is_stamped(&format!("audit {sides}"), 3), is_cheating);
        assert_eq!(sandbox.json(&format!("evaluate {sides} --allow-leaks"))["leaked"], true);
    }
}

#[test]
fn an_audit_gives_the_real_reason_for_a_missing_price() {
    let sandbox = Sandbox::trained();
    assert!(
        !flat(sandbox.ok("audit --train split/train.jsonl --test split/test.jsonl"))
            .contains("measure what")
    );
    sandbox.write_lines("spam.jsonl", &Vec::from_iter(mail().into_iter().step_by(9)));
    for (test, reason) in [
        ("mail", "without them no training mail is left"),
        ("spam", "no \"spam\" is left to train on"),
    ] {
        let run =
            sandbox.run(&format!("audit --train mail.jsonl --test {test}.jsonl")).ends_with(3);
        assert!(flat(run).contains(&format!("cannot be measured: {reason}")));
    }
}

#[test]
fn the_honest_score_without_a_verdict_is_that_of_a_model_trained_without_it() {
    let leaks = Sandbox::new().json("leaks builtin --only earlier-verdict --classifier linear");
    let first_fold = |seed: u64| {
        let line = format!("evaluate builtin --classifier linear --folds 5 --seed {seed}");
        Sandbox::new().json(&line)["folds"][0]["accuracy"].as_f64().unwrap()
    };
    let plain = (0..5).map(first_fold).sum::<f64>() / 5.0;
    assert!((leaks["leaks"][0]["honest"].as_f64().unwrap() - plain).abs() < 1e-9, "{leaks}");
}

#[test]
fn an_experiment_that_says_nothing_of_a_classifier_does_not_pass_for_its_result() {
    let shown = flat(Sandbox::new().ok("leaks mail.jsonl --classifier majority"));
    assert!(
        shown.contains("oversampling skipped") && shown.contains("use nearest neighbours instead")
    );
}

#[test]
fn five_messages_price_no_leak() {
    let sandbox = Sandbox::new();
    sandbox.write_lines("five.jsonl", &Vec::from_iter(mail().into_iter().step_by(10).take(5)));
    let leaks = sandbox.json("leaks five.jsonl");
    assert!(leaks["leaks"].as_array().unwrap().iter().all(|one| one["gap"] == json!(null)));
}

#[test]
fn the_second_run_on_one_output_is_refused() {
    use spamlab::{GoldStandard, Options, SplitFolder, TableFormat};
    let (sandbox, options) = (Sandbox::new(), Options::default());
    let mail = spamlab::read([sandbox.path("mail.jsonl")], &options).unwrap();
    let open = || {
        GoldStandard::read(
            sandbox.path("gold.jsonl"),
            vec![sandbox.path("mail.jsonl").into()],
            5,
            &options,
        )
    };
    let first = open().unwrap();
    assert!(open().err().unwrap().to_string().contains("another run"));
    drop(first);
    assert!(open().is_ok());

    let split = spamlab::split(&mail, &options).unwrap();
    let [first, second] = [true; 2].map(|force| {
        SplitFolder::claim(sandbox.path("out"), TableFormat::Jsonl, force, &[]).unwrap()
    });
    split.write(&first).unwrap();
    assert!(split.write(&second).unwrap_err().to_string().contains("another run"));
    assert_eq!(Vec::from_iter(sandbox.files(".").into_keys()), ["mail.jsonl"]);
}

#[test]
fn a_verdict_in_a_header_that_no_list_knows_is_left_out() {
    for (ham, spam) in [
        ("X-getmail-retrieved-from-mailbox: INBOX", "X-getmail-retrieved-from-mailbox: Junk"),
        ("Authentication-Results: mx; x-vs=clean", "Authentication-Results: mx; x-vs=spam"),
        ("Delivered-To: me@example.org", "Delivered-To: me+junk@example.org"),
        ("Content-Scan: pass", "Content-Scan: fail"),
    ] {
        let sandbox = Sandbox::new();
        for (name, header) in [("Inbox", ham), ("Junk", spam)] {
            sandbox.write(
                name,
                format!("From - \n{header}\nX-Mailer: pine\nTo: me\nSubject: {name}\n\nhi\n"),
            );
        }
        let records = json_lines(&sandbox.ok("inspect Inbox Junk --headers --records").stdout);
        assert_eq!(records[1]["words"], json!(["junk", "hi", "x", "mailer", "pine", "to", "me"]));
    }
}
