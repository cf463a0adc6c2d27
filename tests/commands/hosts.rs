//! The command, the library and the lab give one answer, since one check stands behind them all.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::{Value, json};
use spamlab::advice::{Choice, Setting};
use spamlab::{Advice, Advise, Job, MailSources, Model, Options, Source, Syntax, Work, builtin};
use spamlab_lab::{Reply, Session};

use crate::sandbox::*;

/// A line of `conflicts.txt`.
struct Conflict {
    has_test: bool,
    has_model: bool,
    choices: Vec<Choice>,
    answer: &'static str,
}

fn conflicts() -> Vec<Conflict> {
    let lines = include_str!("../conflicts.txt").lines().filter(|line| !line.starts_with('#'));
    let conflict = |line: &'static str| {
        let (given, answer) = line.split_once(" | ").unwrap();
        let words = || given.split(' ');
        Conflict {
            has_test: words().any(|word| word == "test"),
            has_model: words().any(|word| word == "model"),
            choices: words().filter(|word| !["test", "model"].contains(word)).map(choice).collect(),
            answer,
        }
    };
    lines.map(conflict).collect()
}

fn choice(word: &str) -> Choice {
    match word.split_once('=') {
        Some((name, value)) => Setting::named(name).unwrap().to(value),
        None => Setting::named(word).unwrap().on(),
    }
}

fn worded(answer: &str, syntax: Syntax) -> String {
    let piece = |(place, text): (usize, &str)| match place % 2 {
        0 => text.to_owned(),
        _ => Advice::from(Setting::named(text).unwrap()).worded(syntax),
    };
    answer.split(['{', '}']).enumerate().map(piece).collect()
}

fn flags(choices: &[Choice]) -> String {
    choices.iter().map(|choice| format!(" {}", Syntax::Posix.choice(choice))).collect()
}

fn ask(lab: &mut Session, mut request: Value, choices: &[Choice]) -> Result<Reply, String> {
    let setting = |choice: &Choice| {
        (choice.setting.name(), choice.value.clone().map_or(json!(true), Value::from))
    };
    request["settings"] = choices.iter().map(setting).collect();
    let answer = lab.answer(serde_json::from_value(request).unwrap());
    answer.map_err(|failure| json!(failure)["error"].as_str().unwrap().to_owned())
}

fn refusal<T>(result: spamlab::Result<T>) -> String {
    let error = result.err().expect("it is refused");
    assert_eq!(error.kind(), spamlab::ErrorKind::Usage);
    error.advice().worded(Syntax::Posix)
}

#[test]
fn every_host_refuses_each_conflict_in_the_same_words() {
    let sandbox = Sandbox::new();
    sandbox.ok("train builtin -o mail.model");
    let usual = Options::default();
    let corpus = spamlab::read(["builtin"], &usual).unwrap();
    let sides = spamlab::read_split(["builtin"], ["builtin"], &usual).unwrap();
    assert_eq!(conflicts().len(), 21);

    for Conflict { has_test, has_model, choices, answer } in conflicts() {
        let expected = worded(answer, Syntax::Posix);
        let options = Options::of(choices.clone()).unwrap();
        let (inputs, work) = if has_model {
            let model = Model::open(sandbox.path("mail.model"), &usual).unwrap().into();
            let work =
                Work::EvaluateModel { model, file: "mail.model".into(), test: vec![builtin()] };
            ("--model mail.model --test builtin", work)
        } else {
            let sources =
                MailSources { mail: vec![builtin()], test: has_test.then(|| vec![builtin()]) };
            (
                if has_test { "--train builtin --test builtin" } else { "builtin" },
                Work::Evaluate(sources),
            )
        };
        sandbox.run(&format!("evaluate {inputs}{}", flags(&choices))).ends_with(2).says(&expected);
        assert_eq!(refusal(Job::new(work, &options)), expected);
        if has_model {
            // The single steps share their options with the training, and the lab scores no saved model.
            continue;
        }
        assert_eq!(
            refusal(spamlab::evaluate(if has_test { &sides } else { &corpus }, &options)),
            expected
        );
        let mail = json!([{ "path": "builtin" }]);
        let request = json!({ "job": "evaluate", "mail": mail, "test": has_test.then_some(&mail) });
        assert_eq!(
            ask(&mut Session::default(), request, &choices).err(),
            Some(worded(answer, Syntax::Lab))
        );
    }
}

#[test]
fn fields_that_a_program_sets_are_checked_as_flags_are() {
    let mut options = Options::default();
    options.copies = spamlab::Copies::Allow;
    let corpus = spamlab::read(["builtin"], &options).unwrap();
    assert_eq!(
        refusal(spamlab::evaluate(&corpus, &options)),
        "--allow-leaks has no effect without --test"
    );
    assert_eq!(
        refusal(Job::new(Work::Leaks(vec![builtin()]), &options)),
        "--allow-leaks has no effect on leaks. Leave it out"
    );
}

#[test]
fn the_other_jobs_conflicts_are_refused_too() {
    let sandbox = Sandbox::new();
    let cases: [(&str, Work, &str, &str); 4] = [
        (
            "workshop -o a.html",
            Work::Workshop(vec![]),
            "redact allow-private",
            "give {redact} or {allow-private}, not both",
        ),
        (
            "score --matrix m",
            Work::ScoreMatrix("m".into()),
            "encoding=gbk",
            "give {matrix} or {encoding}, not both",
        ),
        (
            "score --matrix m",
            Work::ScoreMatrix("m".into()),
            "label-column=1",
            "give {matrix} or {label-column}, not both",
        ),
        (
            "score p",
            Work::Score { predictions: vec!["p".into()], split: None },
            "similarity=0.5",
            "{similarity} has no effect without {train}",
        ),
    ];
    for (line, work, given, answer) in cases {
        let choices: Vec<Choice> = given.split(' ').map(choice).collect();
        let expected = worded(answer, Syntax::Posix);
        sandbox.run(&format!("{line}{}", flags(&choices))).ends_with(2).says(&expected);
        assert_eq!(refusal(Job::new(work, &Options::of(choices).unwrap())), expected);
    }
}

/// A Maildir in which every message has the word `xyzzy`, and whose second folder's name is private.
fn mailbox() -> Vec<(String, Vec<u8>)> {
    let file = |(number, message): (usize, Value)| {
        let folder = if message["label"] == "spam" { ".Solicitor/" } else { "" };
        let text = format!(
            "From: ann@example.org\nSubject: xyzzy\n\n{}",
            message["text"].as_str().unwrap()
        );
        (format!("obi-mail/{folder}cur/{number}.host:2,S"), text.into_bytes())
    };
    json_lines(TEACHING_CORPUS).into_iter().enumerate().step_by(2).map(file).collect()
}

#[test]
fn no_host_hands_out_a_mailbox_unless_that_is_allowed() {
    let sandbox = Sandbox::new();
    for (path, content) in mailbox() {
        sandbox.write(&path, content);
    }
    let mut lab = Session::default();
    lab.uploads = HashMap::from([(1, Arc::new(mailbox().into_iter().collect()))]);
    let request = |job: &str| json!({ "job": job, "mail": [{ "upload": 1, "path": "obi-mail" }] });
    let sources = || vec![Source::from(sandbox.path("obi-mail"))];

    for choices in [vec![], vec![Setting::AllowPrivate.on()]] {
        let options = Options::of(choices.clone()).unwrap();
        let mail = spamlab::read(sources(), &options).unwrap();
        let run = |work| Job::new(work, &options)?.run(&mut ());
        sandbox.ok(&format!("workshop obi-mail -o page.html --force{}", flags(&choices)));
        let lesson = spamlab::lesson(&mail, &options).unwrap();
        let pages = [
            sandbox.bytes("page.html"),
            run(Work::Workshop(sources())).unwrap().page().unwrap().into_bytes(),
            spamlab::lesson_page(lesson, &mail, &Default::default()).into_bytes(),
            ask(&mut lab, request("workshop"), &choices).unwrap().contents.remove(0),
        ];
        for (host, page) in pages.iter().enumerate() {
            let page = String::from_utf8_lossy(page).to_lowercase();
            for private in ["xyzzy", "solicitor", "obi-mail"] {
                assert_eq!(page.contains(private), options.allow_private, "host {host}: {private}");
            }
        }
    }

    let options = Options::default();
    let mail = spamlab::read(sources(), &options).unwrap();
    let Err(refusal) = spamlab::new_challenge(&mail, &options) else { panic!("it was handed out") };
    let advice = refusal.advice();
    assert!(advice.worded(Syntax::Posix).contains("private mailbox"));
    sandbox
        .run("challenge new obi-mail -o contest")
        .ends_with(1)
        .says(&advice.worded(Syntax::Posix));
    let job = Job::new(Work::NewChallenge(sources()), &options).unwrap();
    assert_eq!(job.run(&mut ()).err().map(|error| error.advice()), Some(advice.clone()));
    assert_eq!(
        ask(&mut lab, request("new-challenge"), &[]).err(),
        Some(advice.worded(Syntax::Lab))
    );
}

#[test]
fn every_host_gives_a_score_the_same_standing() {
    let sandbox = Sandbox::new();
    let marked = |mut message: Value| {
        if message["label"] == "spam" {
            message["text"] = json!(format!(
                "zzchecked zzblocked zzscanner {}",
                message["text"].as_str().unwrap()
            ));
        }
        message
    };
    let teaching = json_lines(TEACHING_CORPUS);
    let plain =
        teaching.into_iter().map(|row| json!({ "label": row["label"], "text": row["text"] }));
    sandbox.write_lines("marked.jsonl", &plain.map(marked).collect::<Vec<_>>());
    let mut lab = Session::default();
    lab.uploads = HashMap::from([(
        1,
        Arc::new([("marked.jsonl", sandbox.bytes("marked.jsonl"))].into_iter().collect()),
    )]);

    for (path, given, standing) in [
        ("builtin", "seed=0", "held-out"),
        ("builtin", "by=random", "leaked"),
        ("builtin", "online", "repeats"),
        ("marked.jsonl", "classifier=linear", "doubtful"),
    ] {
        let choices = [choice(given)];
        assert_eq!(
            sandbox.json(&format!("evaluate {path}{}", flags(&choices)))["standing"],
            standing
        );
        let is_builtin = path == "builtin";
        let mail = vec![if is_builtin { builtin() } else { sandbox.path(path).into() }];
        let job = Job::new(
            Work::Evaluate(MailSources { mail, test: None }),
            &Options::of(choices.clone()).unwrap(),
        );
        assert_eq!(json!(job.unwrap().run(&mut ()).unwrap().standing()), standing);
        let request = json!({ "job": "evaluate", "mail": [{ "upload": (!is_builtin).then_some(1), "path": path }] });
        let reply = json!(ask(&mut lab, request, &choices).unwrap());
        assert_eq!(reply["result"]["page"]["scores"]["report"]["standing"], standing);
    }
    assert_eq!(sandbox.json("audit builtin")["standing"], "unchecked");
    assert_eq!(sandbox.json("compare builtin --by random")["standing"], "leaked");
}
