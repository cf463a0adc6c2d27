//! classify --filter: one mail in, and the same mail out with a verdict.

use crate::sandbox::*;

const ENVELOPE: &str = "From ann@example.org Tue Jan  7 09:00:00 2025\n";
const HEADERS: &str = "To: bob@example.org\nSubject: claim your prize\n";
const BODY: &str = "\nX-Spamlab: in the body\n\nFrom bob@example.org Tue Jan  7 08:00:00 2025\nSubject: quoted\n\nhi";

#[test]
fn one_header_is_added_in_the_mails_own_line_ends_and_a_forged_one_goes() {
    let sandbox = Sandbox::trained();
    for (envelope, end) in [(ENVELOPE, "\n"), ("", "\n"), (ENVELOPE, "\r\n")] {
        let mail =
            format!("{envelope}{HEADERS}x-spamlab : ham;\n score=-9\n{BODY}").replace('\n', end);
        let run = sandbox.run_with_input("classify --model model --filter", &mail).ends_with(0);
        let verdict =
            run.stdout.lines().find(|line| line.starts_with("X-Spamlab: spam; score=")).unwrap();
        assert!(verdict.rsplit('=').next().unwrap().parse::<f64>().unwrap() > 0.0);
        assert_eq!(run.stdout, format!("{envelope}{verdict}\n{HEADERS}{BODY}").replace('\n', end));
    }
}

#[test]
fn on_a_failure_the_mail_comes_out_whole() {
    let mail = format!("{HEADERS}{BODY}");
    for flags in [
        "--model gone",
        "--model model --headers",
        "--model model --threshold high",
        "--modle x",
        "",
    ] {
        let run = Sandbox::trained().run_with_input(&format!("classify --filter {flags}"), &mail);
        assert_eq!(run.ends_with(1).stdout, mail);
    }
}

#[test]
fn empty_input_is_an_error() {
    let sandbox = Sandbox::trained();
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
