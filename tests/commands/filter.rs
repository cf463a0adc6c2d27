//! classify --filter: one mail in, and the same mail out with a verdict.

use crate::sandbox::*;

const ENVELOPE: &str = "From ann@example.org Tue Jan  7 09:00:00 2025\n";
const HEADERS: &str = "To: bob@example.org\nSubject: claim your prize\n";
const BODY: &str = "\nX-Spamlab: in the body\n\nFrom bob@example.org Tue Jan  7 08:00:00 2025\nSubject: quoted\n\nhi";

/// Holds `model`, which may file mail.
fn with_filter() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok("train mail.jsonl --classifier linear -o model");
    sandbox
}

#[test]
fn one_header_is_added_in_the_mails_own_line_ends_and_a_forged_one_goes() {
    let sandbox = with_filter();
    for (envelope, end) in [(ENVELOPE, "\n"), ("", "\n"), (ENVELOPE, "\r\n"), ("", "\r")] {
        let mail =
            format!("{envelope}{HEADERS}x-spamlab : ham;\n score=-9\n{BODY}").replace('\n', end);
        let run = sandbox.run_with_input("classify --model model --filter", &mail).ends_with(0);
        let verdict = run
            .stdout
            .split(['\n', '\r'])
            .find(|line| line.starts_with("X-Spamlab: spam; score="))
            .unwrap();
        assert!(verdict.rsplit('=').next().unwrap().parse::<f64>().unwrap() > 0.0);
        assert_eq!(run.stdout, format!("{envelope}{verdict}\n{HEADERS}{BODY}").replace('\n', end));
    }
}

#[test]
fn the_verdict_goes_above_a_from_header_in_its_obsolete_form() {
    let mail = format!("From : Ann\n <ann@example.org>\n{HEADERS}\nhi\n");
    let run = with_filter().run_with_input("classify --model model --filter", &mail).ends_with(0);
    assert_eq!(run.stdout.split_once('\n').unwrap().1, mail);
}

#[test]
fn on_a_failure_the_mail_comes_out_whole_but_for_a_forged_verdict() {
    let (sandbox, mail) = (with_filter(), format!("{HEADERS}{BODY}"));
    let unjudged = |flags: &str, mail: &str| {
        let forged = format!("X-Spamlab: ham; score=-9\n{mail}");
        let run = sandbox.run_with_input(&format!("classify --filter {flags}"), &forged);
        assert_eq!(run.ends_with(1).stdout, mail, "{flags}");
    };
    let one_dash = sandbox.run_with_input("classify --model model -filter", &mail);
    assert_eq!(one_dash.ends_with(1).stdout, mail);
    for flags in [
        "--model gone",
        "--model model --headers",
        "--model model --threshold high",
        "--modle x",
        "",
        "--model model --help",
        "--model model stray",
        "--model model two words",
        "--model model model",
        "--model my model",
    ] {
        unjudged(flags, &mail);
    }
}

#[test]
fn a_model_that_is_not_fit_to_file_mail_is_refused() {
    let (sandbox, mail) = (Sandbox::new(), format!("{HEADERS}{BODY}"));
    for training in [
        "mail.jsonl",
        "mail.jsonl -k 3",
        "mail.jsonl --classifier majority",
        "spam=mail.jsonl --classifier bayes",
    ] {
        sandbox.ok(&format!("train {training} -o model --force"));
        let run = sandbox.run_with_input("classify --model model --filter", &mail).ends_with(1);
        assert_eq!(run.says("spamlab train CORPUS --classifier linear -o").stdout, mail);
    }
}

#[test]
fn an_earlier_filters_tag_plays_no_part_in_training_or_delivery() {
    let sandbox = with_filter();
    let mut tagged = mail();
    for one in tagged.iter_mut().filter(|one| one["label"] == "spam") {
        one["text"] = format!("***SPAM*** {}", one["text"].as_str().unwrap()).into();
    }
    sandbox.write_lines("tagged.jsonl", &tagged);
    sandbox
        .ok("train tagged.jsonl --classifier linear -o tagged")
        .says("marker removed from 30 messages");
    assert!(sandbox.bytes("tagged") == sandbox.bytes("model"));

    let [plain, marked] = ["", "[SPAM] "].map(|tag| {
        let mail = format!("To: bob@example.org\nSubject: {tag}lunch at noon\n\nhi\n");
        let run = sandbox.run_with_input("classify --model tagged --filter", &mail).ends_with(0);
        run.stdout.strip_suffix(&mail).unwrap().to_owned()
    });
    assert_eq!(plain, marked);
}

#[test]
fn empty_input_is_an_error() {
    let sandbox = with_filter();
    sandbox.run("classify --model model").ends_with(1).says("empty");
    assert_eq!(sandbox.run("classify --model model --filter").ends_with(1).stdout, "");
}

#[test]
fn train_says_that_overlap_is_for_teaching() {
    let sandbox = Sandbox::new();
    assert!(sandbox.ok("train builtin -o a").stdout.contains("for teaching"));
    assert!(!sandbox.ok("train builtin -o b --classifier linear").stdout.contains("for teaching"));
}

#[test]
fn a_linear_model_gives_the_filter_the_score_that_it_gives_classify() {
    let sandbox = crate::stored_files::copy_of("headers", &["."]);
    let mail = format!("{HEADERS}\nhello\n");
    sandbox.write("one.eml", &mail);
    sandbox.ok("train mail.mbox --classifier linear --headers -o new.model");
    for model in ["linear-2", "linear-3", "new"] {
        let score = &sandbox.json(&format!("classify --model {model}.model one.eml"))["score"];
        let run = sandbox.ok(&format!("classify --model {model}.model one.eml --filter"));
        assert_eq!(run.stdout.split_once("score=").unwrap().1, format!("{score}\n{mail}"));
    }
}

#[test]
fn a_mail_that_arrives_late_is_passed_on_after_a_mistyped_flag() {
    use std::io::Write;
    use std::process::Stdio;

    let (sandbox, mail) = (with_filter(), format!("{HEADERS}{BODY}"));
    let start = |flags| {
        let mut command = sandbox.command(&format!("classify {flags}"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
    };
    let runs = ["--modle model --filter", "--model model --fliter", "--model model --filter stray"]
        .map(start);
    std::thread::sleep(std::time::Duration::from_millis(2500));
    for mut run in runs {
        run.stdin.take().unwrap().write_all(mail.as_bytes()).unwrap();
        assert_eq!(run.wait_with_output().unwrap().stdout, mail.as_bytes());
    }
}
