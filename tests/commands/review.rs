//! A reviewer's job: another tool's predictions, the audit's verdict, wrong labels and mistakes.

use serde_json::{Value, json};

use crate::sandbox::*;

const SIDES: &str = "--train train.jsonl --test test.jsonl";

/// The first campaign's last copy is the only leak among the 13 test messages.
fn with_sides() -> (Sandbox, Vec<Value>) {
    let (sandbox, mail) = (Sandbox::new(), mail());
    let is_tested = |n: usize| n == 6 || n >= 81 || [1, 2, 4].contains(&n);
    let side = |tested| {
        Vec::from_iter((0..90).filter(|&n| is_tested(n) == tested).map(|n| mail[n].clone()))
    };
    sandbox.write_lines("train.jsonl", &side(false));
    sandbox.write_lines("test.jsonl", &side(true));
    (sandbox, side(true))
}

/// A tool that knows only the spam that it has seen.
fn predictions(test: &[Value], line: impl Fn(&str, &str, &str) -> String) -> Vec<String> {
    let one = |message: &Value| {
        let [id, label] = ["id", "label"].map(|key| message[key].as_str().unwrap());
        line(id, label, if id == "m6" { "spam" } else { "ham" })
    };
    test.iter().map(one).collect()
}

#[test]
fn a_claimed_score_is_set_beside_the_clean_one_however_the_rows_are_joined() {
    let (sandbox, test) = with_sides();
    let bit = |label: &str| u8::from(label == "spam");
    let mut by_id = predictions(&test, |id, label, said| format!("{id},{label},{said}"));
    by_id.reverse();
    let numbered = |rows: Vec<String>| -> Vec<String> {
        rows.iter().enumerate().map(|(index, row)| format!("{index},{row}")).collect()
    };
    for (header, rows) in [
        ("id,label,predicted", by_id),
        ("id,label", predictions(&test, |id, _, said| format!("{id},{said}"))),
        (
            "y_true;y_pred",
            predictions(&test, |_, label, said| format!("{};{}", bit(label), bit(said))),
        ),
        ("", predictions(&test, |_, _, said| bit(said).to_string())),
        (",0", numbered(predictions(&test, |_, _, said| bit(said).to_string()))),
        ("0", predictions(&test, |_, _, said| said.to_owned())),
        (",0", numbered(predictions(&test, |_, _, said| said.to_owned()))),
    ] {
        sandbox.write("p.csv", format!("{header}\n{}\n", rows.join("\n")));
        let report = sandbox.run(&format!("score p.csv {SIDES} --json")).ends_with(3).json();
        assert_eq!(report["matrix"], json!([[9, 0], [3, 1]]), "{header}");
        assert_eq!([&report["leaked_messages"], &report["groups"]], [1, 11]);
        assert_is_report(&report["clean"]);
        assert_eq!(report["clean"]["matrix"], json!([[9, 0], [3, 0]]));
        let bands = report["by_similarity"].as_array().unwrap();
        assert_eq!(Vec::from_iter(bands.iter().map(|band| &band["messages"])), [12, 0, 0, 0, 1, 0]);
        assert_eq!(bands[0]["per_label"]["spam"], json!({"messages": 3, "accuracy": 0.0}));
    }
}

#[test]
fn a_leaked_score_gives_its_fall_in_recall_and_a_fix_that_names_the_mail() {
    let (sandbox, test) = with_sides();
    let rows = predictions(&test, |id, _, said| format!("{id},{said}"));
    sandbox.write("p.csv", format!("id,predicted\n{}\n", rows.join("\n")));
    let report = sandbox.run(&format!("score p.csv {SIDES} --json")).ends_with(3).json();
    let warning = report["warnings"][0]["message"].as_str().unwrap();
    let fall =
        "its recall goes from 25.0% to 0.0%, and it scores 75.0% against a baseline of 75.0%";
    assert!(warning.contains(fall), "{warning}");
    let fix = "split train.jsonl test.jsonl -o clean";
    assert!(warning.contains(fix), "{warning}");
    sandbox.ok(fix);
}

#[test]
fn rows_in_another_order_are_joined_by_their_text_or_their_index() {
    let (sandbox, _) = with_sides();
    sandbox.write("t.csv", ",label,text\n7,ham,see you\n3,ham,call me\n5,spam,win big\n");
    for (content, how) in [
        ("text,predicted\nwin big,spam\ncall me,spam\nsee you,ham\n", "by text"),
        (",predicted\n5,spam\n3,spam\n7,ham\n", "by index"),
        (",predicted\n0,ham\n1,spam\n2,spam\n", "nothing shows that they are in its order"),
    ] {
        sandbox.write("p.csv", content);
        let run = sandbox.ok("score p.csv --train train.jsonl --test t.csv --json").says(how);
        assert_eq!(run.json()["matrix"], json!([[1, 1], [0, 1]]), "{how}");
    }
}

#[test]
fn predictions_that_do_not_fit_the_test_mail_are_refused() {
    let (sandbox, test) = with_sides();
    let with_ids = predictions(&test, |id, _, said| format!("{id},{said}"));
    let mut shuffled = predictions(&test, |_, label, said| format!("{label},{said}"));
    shuffled.rotate_left(1);
    for (header, rows, cause) in [
        ("label,predicted", &shuffled[..], "true labels differ"),
        ("label,predicted", &shuffled[1..], "12 predictions for 13 test messages"),
        ("id,predicted", &with_ids[1..], "no prediction for 1 test message, such as m1"),
        (
            "id,predicted",
            &predictions(&test, |id, _, said| format!("x{id},{said}")),
            "its ids are not",
        ),
    ] {
        sandbox.write("p.csv", format!("{header}\n{}\n", rows.join("\n")));
        sandbox.run(&format!("score p.csv {SIDES}")).ends_with(1).says("p.csv").says(cause);
    }
    sandbox
        .run(&format!("score test.jsonl {SIDES}"))
        .ends_with(1)
        .says("no column holds the predictions");
}

#[test]
fn the_audit_counts_leaks_by_label_and_gives_every_rows_status() {
    let (sandbox, _) = with_sides();
    let audit = sandbox.run(&format!("audit {SIDES} --rows rows.jsonl --json")).ends_with(3).json();
    assert!(audit["verdict"].as_str().unwrap().contains("1 of 4 \"spam\", 0 of 9 \"ham\""));
    assert_eq!(audit["leaked_per_label"]["spam"], json!({"messages": 4, "leaked": 1}));
    let rows = sandbox.lines("rows.jsonl");
    let input = [sandbox.lines("train.jsonl"), sandbox.lines("test.jsonl")].concat();
    assert!(rows.iter().map(|row| &row["id"]).eq(input.iter().map(|row| &row["id"])));
    let [leak] = Vec::from_iter(rows.iter().filter(|row| row["leaked"] == true))[..] else {
        panic!()
    };
    assert_eq!([&leak["id"], &leak["side"]], ["m6", "test"]);
    assert_eq!(leak["similarity"], 15.0 / 17.0);
    assert_eq!(
        rows.iter().find(|row| row["id"] == leak["nearest"]).unwrap()["group"],
        leak["group"]
    );
}

#[test]
fn oversampling_is_named_only_where_it_came_before_the_split() {
    let sandbox = Sandbox::trained();
    let tripled = |mail: Vec<Value>| {
        let copies = |one: Value| vec![one.clone(); if one["label"] == "spam" { 3 } else { 1 }];
        Vec::from_iter(mail.into_iter().flat_map(copies))
    };
    let is_named =
        |mail: &str| sandbox.run(&format!("audit {mail}")).stdout.contains("[oversampling]");
    sandbox.write_lines("before.jsonl", &tripled(mail()));
    sandbox.write_lines("after.jsonl", &tripled(sandbox.lines("split/train.jsonl")));
    sandbox.ok("split before.jsonl --by random -o wrong");
    assert!(
        is_named("--train wrong/train.jsonl --test wrong/test.jsonl") && is_named("before.jsonl")
    );
    assert!(!is_named("--train after.jsonl --test split/test.jsonl") && !is_named("builtin"));
}

#[test]
fn flipped_labels_are_doubted_most_with_their_reasons() {
    let (sandbox, mut mail) = (Sandbox::new(), mail());
    (mail[3]["label"], mail[40]["label"]) = ("ham".into(), "spam".into());
    sandbox.write_lines("flipped.jsonl", &mail);
    let shown = sandbox.ok("audit flipped.jsonl --check-labels --rows rows.jsonl").stdout;
    assert!(shown.contains("labelled \"ham\", but it reads as \"spam\" by the words"), "{shown}");
    let rows = sandbox.lines("rows.jsonl");
    let doubted = rows.iter().filter(|row| row["doubt"].as_f64() > Some(0.0));
    assert_eq!(
        Vec::from_iter(doubted.map(|row| (&row["id"], &row["label"]))),
        [3, 40].map(|n| (&mail[n]["id"], &mail[n]["label"]))
    );
}

#[test]
fn the_surest_mistakes_come_first_with_the_evidence_of_their_own_fold() {
    let sandbox = Sandbox::new();
    for (classifier, kind) in [("overlap", "neighbours"), ("linear", "clues")] {
        let report = sandbox
            .json(&format!("evaluate builtin --folds 3 --classifier {classifier} --mistakes 9"));
        let mistakes = report["mistakes"].as_array().unwrap();
        assert_eq!(mistakes.len(), 9);
        assert!(mistakes.iter().map(|one| -one["score"].as_f64().unwrap().abs()).is_sorted());
        for one in mistakes {
            assert!(one["label"] != one["predicted"] && one["explanation"]["kind"] == kind);
            let evidence = &one["explanation"];
            assert!(
                evidence["neighbours"][0]["label"] == one["predicted"]
                    || evidence["against"] == one["label"]
            );
        }
    }
    assert!(sandbox.ok("evaluate builtin --mistakes 1").stdout.contains("Nearest neighbour"));
}

#[test]
fn classify_shows_subjects_and_compare_the_measures_that_were_asked_for() {
    let sandbox = Sandbox::trained();
    assert!(
        sandbox.ok("classify --model model split/test.jsonl").stdout.contains("  lunch at noon")
    );
    let shown = sandbox.ok("compare mail.jsonl --cost 9 --beta 2 --prevalence 1%").stdout;
    for phrase in ["No clear winner", "F2", "cost 9", "if 1.0% of mail is spam"] {
        assert!(shown.contains(phrase), "{phrase} in {shown}");
    }
}

#[test]
fn true_labels_beside_probabilities_are_not_scored_against_themselves() {
    let (sandbox, test) = with_sides();
    let chance = |id: &str| if ["m6", "m1"].contains(&id) { 0.8 } else { 0.3 };
    let said = |id: &str| if chance(id) > 0.5 { "spam" } else { "ham" };
    let score = |header: &str, rows: Vec<String>| {
        sandbox.write("p.csv", format!("{header}\n{}\n", rows.join("\n")));
        sandbox.run(&format!("score p.csv {SIDES} --json"))
    };
    let alone = || predictions(&test, |id, _, _| format!("{id},{}", chance(id)));
    for (header, rows, note) in [
        (
            "id,label,probability",
            predictions(&test, |id, y, _| format!("{id},{y},{}", chance(id))),
            "above 0.5",
        ),
        ("id,probability", alone(), "above 0.5"),
        ("Id,Predicted", alone(), "above 0.5"),
        ("id,label", alone(), "above 0.5"),
        (
            "id,label,probability",
            predictions(&test, |id, _, _| format!("{id},{},{}", said(id), chance(id))),
            "predictions from column \"label\"",
        ),
    ] {
        assert_eq!(
            score(header, rows).says(note).json()["matrix"],
            json!([[8, 1], [3, 1]]),
            "{header}"
        );
    }
    // Perfectly ranked, though every probability is below a half.
    let low =
        predictions(&test, |id, y, _| format!("{id},{y},{}", if y == "spam" { 0.4 } else { 0.1 }));
    score("id,label,probability", low).ends_with(1).says("true labels or the predictions");
}

#[test]
fn a_key_under_any_name_joins_the_rows_or_the_file_is_refused() {
    let (sandbox, _) = with_sides();
    sandbox.write("t.csv", "email_id,label,text\n7,ham,see you\n3,ham,call me\n5,spam,win big\n");
    let score = |content: &str| {
        sandbox.write("p.csv", content);
        sandbox.run("score p.csv --train train.jsonl --test t.csv --json")
    };
    for header in ["email_id,predicted", "Email ID,label", "id,predicted"] {
        let run = score(&format!("{header}\n5.0,spam\n7,ham\n3,ham\n")).ends_with(0);
        assert_eq!(run.json()["accuracy"], 1.0, "{header}");
    }
    score("email_id,predicted\n7,ham\n3,ham\n9,spam\n").ends_with(1);
    score("email_id,label,predicted\n1,ham,ham\n2,ham,ham\n3,spam,spam\n")
        .ends_with(1)
        .says("email_id");

    sandbox.write("a.csv", "email_id,label,predicted\n1,ham,ham\n2,spam,spam\n");
    sandbox.write("b.csv", "email_id,label,predicted\n2,spam,spam\n1,ham,ham\n");
    assert_eq!(sandbox.json("score a.csv b.csv")["differences"][0]["only_first_right"], 0);
}

#[test]
fn the_less_accurate_tool_is_never_called_really_better() {
    let (sandbox, _) = with_sides();
    // One is right about a campaign of 40, and the other about 12 single messages.
    let text = |n: usize| if n < 40 { "win big".to_owned() } else { format!("note{n}") };
    let rows = |line: &dyn Fn(usize) -> String| {
        String::from_iter((0..52).map(|n| format!("t{n},{}\n", line(n))))
    };
    let label = |n: usize| if n < 40 { "spam" } else { "ham" };
    sandbox.write(
        "t.csv",
        format!("id,label,text\n{}", rows(&|n| format!("{},{}", label(n), text(n)))),
    );
    sandbox.write("a.csv", format!("id,predicted\n{}", rows(&|_| "spam".into())));
    sandbox.write("b.csv", format!("id,predicted\n{}", rows(&|_| "ham".into())));
    let line = "score a.csv b.csv --train train.jsonl --test t.csv";
    let difference = &sandbox.json(line)["differences"][0];
    assert_eq!(difference["messages_right_alone"], json!([40, 12]));
    assert!(difference["corrected_p"].as_f64() > Some(0.5) && difference["better"].is_null());
    let shown = sandbox.ok(line).stdout;
    assert!(
        shown.contains("None is more accurate than \"always spam\"")
            && !shown.contains("really better"),
        "{shown}"
    );
}

#[test]
fn rows_that_show_another_order_are_not_joined_by_row() {
    let (sandbox, _) = with_sides();
    sandbox.write(
        "t.csv",
        "id,label,subject,text,sender,source\n7,ham,Lunch today,see you soon,a@example.org,x\n\
         3,ham,About Friday,call me later,b@example.org,x\n5,spam,Your prize,win big today,c@example.org,x\n",
    );
    let score = |name: &str, [first, second, third]: [&str; 3]| {
        sandbox
            .write("p.csv", format!("{name},predicted\n{first},spam\n{second},ham\n{third},ham\n"));
        sandbox.run("score p.csv --train train.jsonl --test t.csv --json")
    };
    for name in ["", "mail_no"] {
        assert_eq!(score(name, ["5", "7", "3"]).ends_with(0).json()["accuracy"], 1.0);
    }
    for (name, cells) in [
        ("subject", ["Your prize", "Lunch today", "About Friday"]),
        ("text", ["win big today", "see you soon", "call me later"]),
        ("sender", ["c@example.org", "a@example.org", "b@example.org"]),
        ("", ["2", "0", "1"]),
    ] {
        score(name, cells).ends_with(1).says("not in the test mail's order");
    }
    score("subject", ["Lunch today", "About Friday", "Your prize"]).ends_with(0).says("by row");
    score("source", ["y"; 3]).ends_with(0).says("by row");
}

#[test]
fn a_label_that_the_threshold_chose_has_its_own_neighbour() {
    let sandbox = Sandbox::new();
    let rows = "label,text\nspam,win a big prize today\nham,lunch at noon\nnews,a big storm\n";
    sandbox.write("three.csv", rows);
    sandbox.ok("train three.csv -o three.model --threshold 5");
    let said = sandbox.ok("classify --model three.model --explain --text a-big-prize-today").stdout;
    assert!(said.contains("The threshold decided"), "{said}");
    assert!(said.contains("\"news\" is three.csv:4, which shares 2 words."), "{said}");
}
