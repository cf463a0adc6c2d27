//! Who may read what is written, and what a page or a challenge gives away.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::sandbox::*;

pub(crate) fn mode(sandbox: &Sandbox, name: &str) -> u32 {
    sandbox.path(name).metadata().unwrap().permissions().mode() & 0o777
}

fn run_openly(sandbox: &Sandbox, line: &str) {
    sandbox.run_after("umask 022", line).ends_with(0);
}

/// The built-in mail as a Maildir in `obi-mail`, with its spam in `folder`.
fn with_maildir(folder: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for (number, one) in json_lines(TEACHING_CORPUS).iter().enumerate().step_by(2) {
        let folder = if one["label"] == "spam" { folder } else { "." };
        let mail =
            format!("From: {}\nSubject: xyzzy\n\n{}", one["sender"], one["text"].as_str().unwrap());
        sandbox.write(&format!("obi-mail/{folder}/cur/{number}:2,S"), mail);
    }
    sandbox
}

fn page(sandbox: &Sandbox) -> String {
    String::from_utf8(sandbox.bytes("page.html")).unwrap().to_lowercase()
}

#[test]
fn what_holds_the_users_mail_is_private_and_the_built_in_mail_is_not() {
    for (mail, file, folder) in [("mail.jsonl", 0o600, 0o700), ("builtin", 0o644, 0o755)] {
        let sandbox = Sandbox::new();
        for line in [
            "train MAIL -o model",
            "split MAIL -o split",
            "evaluate MAIL --predictions a.csv --html a.html",
            "classify --model model MAIL --predictions b.csv",
            "audit MAIL --pairs c.csv --rows d.csv --html b.html",
            "evaluate MAIL --html redacted.html --redact",
        ] {
            run_openly(&sandbox, &line.replace("MAIL", mail));
        }
        for name in "model split/train.jsonl split/split.json a.csv b.csv c.csv d.csv a.html b.html"
            .split(' ')
        {
            assert_eq!(mode(&sandbox, name), file, "{name} from {mail}");
        }
        assert_eq!([mode(&sandbox, "split"), mode(&sandbox, "redacted.html")], [folder, 0o644]);
    }
}

#[test]
fn replacing_an_output_never_widens_its_mode() {
    let sandbox = Sandbox::new();
    let set =
        |name, mode| fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap();
    run_openly(&sandbox, "train builtin -o model");
    run_openly(&sandbox, "split builtin -o split");
    set("model", 0o640);
    set("split/train.jsonl", 0o600);
    set("split", 0o750);
    run_openly(&sandbox, "train builtin -o model --force");
    run_openly(&sandbox, "split builtin -o split --format csv --force");
    assert_eq!(
        ["model", "split/train.csv", "split"].map(|name| mode(&sandbox, name)),
        [0o640, 0o600, 0o750]
    );

    set("model", 0o644);
    run_openly(&sandbox, "train mail.jsonl -o model --force");
    run_openly(&sandbox, "split mail.jsonl -o split --force");
    assert_eq!(["model", "split"].map(|name| mode(&sandbox, name)), [0o600, 0o700]);
}

#[test]
fn a_model_keeps_a_group_that_was_let_in_on_purpose() {
    let sandbox = Sandbox::trained();
    fs::set_permissions(sandbox.path("model"), Permissions::from_mode(0o640)).unwrap();
    run_openly(&sandbox, "train mail.jsonl -o model --force");
    assert_eq!(mode(&sandbox, "model"), 0o640);

    // Here every new file has that mode, so it says nothing.
    sandbox.run_after("umask 027", "train mail.jsonl -o model --force").ends_with(0);
    assert_eq!(mode(&sandbox, "model"), 0o600);
}

#[test]
fn what_is_made_from_a_mailbox_is_as_private_as_the_mailbox() {
    let sandbox = with_maildir(".Solicitor");
    sandbox.ok("split obi-mail -o first --format csv");
    sandbox.ok("split first/train.csv -o second");
    for mail in ["first", "second/train.jsonl", "builtin second/test.jsonl"] {
        sandbox.run(&format!("challenge new {mail} -o c")).ends_with(1).says("--allow-private");
    }
    for line in ["workshop first -o page.html", "evaluate second --html page.html --redact --force"]
    {
        sandbox.ok(line);
        assert!(
            !page(&sandbox).contains("xyzzy") && !page(&sandbox).contains("solicitor"),
            "{line}"
        );
    }
}

#[test]
fn the_librarys_lesson_on_a_mailbox_is_redacted() -> spamlab::Result<()> {
    let (sandbox, options) = (with_maildir(".Solicitor"), spamlab::Options::default());
    let mail = spamlab::read([sandbox.path("obi-mail")], &options)?;
    let lesson = spamlab::lesson(&mail, &options)?;
    let all = spamlab::to_json(&lesson) + &spamlab::lesson_page(lesson, &mail, &Default::default());
    for private in ["xyzzy", "solicitor", "obi-mail"] {
        assert!(!all.to_lowercase().contains(private), "{private}");
    }
    Ok(())
}

#[test]
fn what_a_killed_run_leaves_behind_is_private() {
    for line in
        ["train mail.jsonl -o model", "split mail.jsonl -o split", "challenge new -o contest"]
    {
        let sandbox = Sandbox::new();
        assert_eq!(sandbox.run_after("umask 0 && ulimit -c 0 && ulimit -f 1", line).status, None);
        let names = sandbox.path(".").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        let left = names
            .filter(|name| name != "mail.jsonl")
            .map(|name| mode(&sandbox, name.to_str().unwrap()));
        assert_eq!(Vec::from_iter(left), [0o700], "{line}");
    }
}

#[test]
fn a_challenges_answers_are_private_and_its_task_is_not() {
    let sandbox = crate::stored_files::copy_of("challenge", &[".", "instructor"]);
    run_openly(&sandbox, "challenge grade . otters.csv");
    assert_eq!(mode(&sandbox, "instructor/gradings.jsonl"), 0o600);
    for _ in ["new", "replaced"] {
        run_openly(&sandbox, "challenge new -o c --leaks id-order --force");
        let modes = |names: [&str; 3]| names.map(|name| mode(&sandbox, name));
        assert_eq!(modes(["c", "c/learners", "c/learners/train.csv"]), [0o755, 0o755, 0o644]);
        assert_eq!(
            modes(["c/instructor", "c/instructor/sealed.csv", "c/instructor/debrief.txt"]),
            [0o700, 0o600, 0o600]
        );
    }
}

#[test]
fn a_mailbox_is_neither_handed_out_nor_quoted_in_a_lesson_unless_that_is_allowed() {
    let sandbox = with_maildir(".Junk");
    for mail in ["obi-mail", "ham=obi-mail/cur spam=obi-mail/.Junk/cur"] {
        sandbox.run(&format!("challenge new {mail} -o c")).ends_with(1).says("--allow-private");
        assert!(!sandbox.path("c").exists());
    }
    sandbox.ok("challenge new obi-mail -o c --leaks id-order --allow-private");

    sandbox.ok("workshop obi-mail -o page.html").says("--allow-private");
    assert!(!page(&sandbox).contains("xyzzy") && !page(&sandbox).contains("obi-mail"));
    run_openly(&sandbox, "workshop obi-mail -o page.html --allow-private --force");
    assert!(page(&sandbox).contains("xyzzy") && mode(&sandbox, "page.html") == 0o600);
}

#[test]
fn a_redacted_page_has_no_path_and_no_name_of_a_folder() {
    let sandbox = with_maildir(".Solicitor");
    sandbox
        .ok("evaluate --train obi-mail --test obi-mail --allow-leaks --predictions obi-mail.csv");
    sandbox.write("obi-mail 2.csv", sandbox.bytes("obi-mail.csv"));
    for line in [
        "evaluate obi-mail",
        "evaluate ham=obi-mail/cur solicitor=obi-mail/.Solicitor",
        "evaluate --train=obi-mail --test obi-mail --allow-leaks",
        "compare obi-mail",
        "audit obi-mail --check-labels",
        "audit --train obi-mail --test obi-mail",
        "score obi-mail.csv --train obi-mail --test obi-mail",
        "score obi-mail.csv 'obi-mail 2.csv' --train obi-mail --test obi-mail",
    ] {
        sandbox.write("page.html", "");
        sandbox
            .run(&format!("{line} --html page.html --redact --force"))
            .says("solicitor is shown as folder 1");
        let page = page(&sandbox);
        assert!(!page.contains("solicitor") && !page.contains("obi-mail"), "{line}");
    }
    assert!(page(&sandbox).contains("folder 1"));
    sandbox.ok("train obi-mail -o model");
    sandbox
        .run("evaluate --model model --test obi-mail --html other.html --redact")
        .ends_with(2)
        .says("cannot be redacted");
}
