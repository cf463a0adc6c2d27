//! Grading the files that teams hand in, against a stored challenge.

use serde_json::{Value, json};

use crate::challenge::table;
use crate::sandbox::*;
use crate::stored_files::copy_of;

/// The stored challenge, and the id and prediction of each row of its team "otters".
fn contest() -> (Sandbox, Vec<(String, String)>) {
    let sandbox = copy_of("challenge", &[".", "instructor"]);
    let rows = table(&sandbox, "otters.csv");
    (sandbox, rows.iter().map(|row| (row["id"].clone(), row["predicted"].clone())).collect())
}

fn lines(header: &str, rows: &[(String, String)], line: impl Fn(&str, &str) -> String) -> String {
    let lines = rows.iter().map(|(id, label)| line(id, label) + "\n");
    format!("{header}\n{}", String::from_iter(lines))
}

fn plain(rows: &[(String, String)]) -> String {
    lines("id,predicted", rows, |id, label| format!("{id},{label}"))
}

fn each(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|one| one[key].clone()).collect()
}

#[test]
fn a_stored_challenge_gives_the_same_grade_and_goes_on_counting() {
    let (sandbox, rows) = contest();
    let then: Value = serde_json::from_slice(&sandbox.bytes("grading.json")).unwrap();
    let now = sandbox.json("challenge grade . otters.csv");
    for key in ["name", "claimed", "accuracy", "interval", "relied_on", "evidence"] {
        assert_eq!(now["teams"][0][key], then["teams"][0][key], "{key}");
    }
    assert_eq!(now["teams"][0]["points"], then["teams"][0]["points"]);
    assert_eq!(now["teams"][0]["times_graded"], 2);

    sandbox.write("again/Otters.csv", lines("id,predicted", &rows, |id, _| format!("{id},ham")));
    let said = sandbox.ok("challenge grade . again").stdout.replace("\n  ", " ");
    assert!(said.contains("Graded 3 times") && said.contains("That too is a leak"), "{said}");
    assert!(
        said.contains("74.2% → 66.7%") && said.contains("stopped relying on filter-tag"),
        "{said}"
    );
    let [progress] = &table(&sandbox, "instructor/progress.csv")[..] else { panic!("one team") };
    let cells = ["accuracy_before", "accuracy", "stopped_relying_on"].map(|name| &*progress[name]);
    assert_eq!(cells, ["74.2", "66.7", "filter-tag"]);
    let rounds = &sandbox.json("challenge grade . again")["teams"][0]["rounds"];
    assert_eq!(each(rounds, "claimed"), json!([0.9, 0.9, null]));
}

#[test]
fn a_stored_challenge_of_each_later_format_gives_the_same_grade() {
    for folder in ["challenge-2", "challenge-3"] {
        let sandbox = copy_of(folder, &[".", "instructor"]);
        let then: Value = serde_json::from_slice(&sandbox.bytes("grading.json")).unwrap();
        let now = &sandbox.json("challenge grade . otters.csv")["teams"][0];
        for key in ["accuracy", "claimed", "relied_on", "leaked"] {
            assert_eq!([&now[key], &now["rounds"][0][key]], [&then["teams"][0][key]; 2], "{key}");
        }
    }
}

#[test]
fn leaving_out_the_paired_rows_does_not_pay() {
    let (sandbox, mut rows) = contest();
    let scored = table(&sandbox, "instructor/sealed.csv");
    rows.retain(|(id, _)| scored.iter().any(|row| row["id"] == *id));
    sandbox.write("fewer.csv", plain(&rows));
    assert!(sandbox.run("challenge grade . fewer.csv").ends_with(1).stdout.contains("every row"));
}

#[test]
fn a_team_that_relied_on_a_leak_ranks_below_one_with_fewer_points() {
    let (sandbox, rows) = contest();
    sandbox.write("plain.csv", lines("id,predicted,claimed", &rows, |id, _| format!("{id},ham,1")));
    let teams = &sandbox.json("challenge grade . otters.csv plain.csv")["teams"];
    assert_eq!(each(teams, "name"), json!(["plain", "otters"]));
    assert!(teams[0]["points"].as_f64() < teams[1]["points"].as_f64());
}

#[test]
fn a_round_begins_when_the_instructor_says_so_and_a_known_team_keeps_its_name() {
    let (sandbox, rows) = contest();
    sandbox.write("Otters - Copy.csv", lines("id,predicted", &rows, |id, _| format!("{id},ham")));
    sandbox.write("otters-2.csv", plain(&rows));
    for (arguments, round, times) in
        [("'Otters - Copy.csv'", 1, 2), ("otters-2.csv --round 2", 2, 3), ("otters.csv", 2, 4)]
    {
        let graded = sandbox.json(&format!("challenge grade . {arguments}"));
        assert_eq!([&graded["round"], &graded["teams"][0]["times_graded"]], [round, times]);
    }
}

#[test]
fn each_folder_of_a_course_sites_export_is_one_learner() {
    let (sandbox, rows) = contest();
    let all_ham = lines("id,predicted", &rows, |id, _| format!("{id},ham"));
    for (name, content) in [
        ("Ann Lee_101_assignsubmission_file/predictions.csv", plain(&rows)),
        ("Ann Lee_101_assignsubmission_file/work.ipynb", "{}".into()),
        ("Bo_102_assignsubmission_file/out/predictions.csv", all_ham.clone()),
        ("Bo_102_assignsubmission_file/train.csv", "id,label\n1,ham".into()),
        ("Cy/a.csv", plain(&rows)),
        ("Cy/b.csv", all_ham),
        ("Di/essay.pdf", "%PDF".into()),
    ] {
        sandbox.write(&format!("in/{name}"), content);
    }
    let graded = sandbox.json("challenge grade . in");
    assert_eq!(each(&graded["teams"], "name"), json!(["Ann Lee", "Bo"]));
    assert_eq!(each(&graded["problems"], "name"), json!(["Cy", "Di"]));
}

#[test]
fn files_as_people_send_them_get_the_same_grade() {
    let (sandbox, rows) = contest();
    let bit = |label: &str| u8::from(label == "spam");
    let reversed = Vec::from_iter(rows.iter().rev().cloned());
    let files = [
        ("a.csv", lines("id,predicted,claimed", &reversed, |id, y| format!("{id},{y},0.9"))),
        ("b.csv", lines(",ID,Label,Claim", &rows, |id, y| format!("7,{id}.0,{},90", bit(y)))),
        ("c.csv", lines("id;predicted;claimed", &rows, |id, y| format!("{id};{y};0,9"))),
        (
            "d.tsv",
            lines("Ours\n\nid\tprediction\tclaimed\n\t\t90%", &rows, |id, y| {
                format!("{id}\t{}\t", y.to_uppercase())
            }),
        ),
        (
            "e.jsonl",
            lines("", &rows, |id, y| {
                json!({"id": id, "predicted": y == "spam", "claimed": 0.9}).to_string()
            }),
        ),
        ("No Header.csv", lines("", &rows, |id, y| format!("{id},{y}"))),
        ("twice.csv", plain(&[rows.clone(), reversed.clone()].concat())),
    ];
    files.iter().for_each(|(name, content)| sandbox.write(&format!("in/{name}"), content));
    sandbox.write("claims.csv", "name,claimed\nno-header,90%\ntwice,.9\notters,90\n");
    let graded = sandbox.json("challenge grade . in otters.csv --claims claims.csv");
    assert_eq!(graded["problems"], json!([]));
    for key in ["claimed", "points", "fingerprint"] {
        let otters = &graded["teams"][6];
        assert_eq!(otters["name"], "otters");
        assert_eq!(each(&graded["teams"], key), json!(vec![&otters[key]; 8]), "{key}");
    }
}

#[test]
fn a_file_that_cannot_be_graded_is_told_why_and_stops_no_other() {
    let (sandbox, rows) = contest();
    let with = |row: &str| plain(&rows) + row;
    let opposite = if rows[0].1 == "spam" { "ham" } else { "spam" };
    let files = [
        (plain(&rows[..rows.len() - 30]), "no prediction for 30 ids"),
        (with(&format!("{},{opposite}", rows[0].0)), "Predict each row once"),
        (with("12,ham"), "not in sealed.csv, such as \"12\""),
        (lines("id,predicted", &rows, |id, _| format!("{id},0.73")), "not probabilities"),
        (lines("id,verdict_2", &rows, |id, y| format!("{id},{y}")), "a column \"predicted\""),
        (lines("id,predicted,claimed", &rows, |id, y| format!("{id},{y},0,9")), "with a point"),
        (lines("id,predicted,claimed", &rows, |id, y| format!("{id},{y},970")), "not an accuracy"),
        (String::new(), "7.csv"),
    ];
    for (number, (content, _)) in files.iter().enumerate() {
        sandbox.write(&format!("in/{number}.csv"), content);
    }
    let graded = sandbox.json("challenge grade . in missing.csv otters.csv");
    assert_eq!(each(&graded["teams"], "name"), json!(["otters"]));
    let causes = files.iter().map(|(_, cause)| *cause).chain(["missing.csv"]);
    for (number, cause) in causes.enumerate() {
        let message = graded["problems"][number]["message"].as_str().unwrap();
        assert!(message.contains(cause), "{message}");
    }
    sandbox.run("challenge grade . in").ends_with(1).says("no file could be graded");
    sandbox.run("challenge grade in otters.csv").ends_with(1).says("challenge.json");
}

#[test]
fn a_true_claim_wins_and_a_team_that_ignores_the_leaks_is_accused_of_nothing() {
    let (sandbox, rows) = contest();
    for name in ["boastful", "modest", "true", "silent"] {
        sandbox.write(
            &format!("in/{name}.csv"),
            lines("id,predicted", &rows, |id, _| format!("{id},ham")),
        );
    }
    sandbox.write("claims.csv", "boastful,99\nmodest,50\ntrue,67\nnobody,80\n");
    let run = sandbox.ok("challenge grade . in --claims claims.csv --json").says("\"nobody\"");
    let teams = &run.json()["teams"];
    assert_eq!(each(teams, "name"), json!(["true", "modest", "boastful", "silent"]));
    assert_eq!(teams[0]["points"], 80.0 / 120.0);
    assert_eq!(each(teams, "relied_on"), json!([[], [], [], []]));
}

#[test]
fn a_late_claim_is_no_new_submission_but_a_changed_one_is() {
    let (sandbox, rows) = contest();
    sandbox.write("silent.csv", plain(&rows));
    sandbox.ok("challenge grade . silent.csv");
    for (claim, times, submissions) in [(90, 2, 1), (75, 3, 2)] {
        sandbox.write("late.csv", format!("silent,{claim}\n"));
        let team = &sandbox.json("challenge grade . silent.csv --claims late.csv")["teams"][0];
        assert_eq!([&team["times_graded"], &team["submissions"]], [times, submissions]);
    }
}

#[test]
fn a_newer_or_altered_challenge_is_refused() {
    let (sandbox, _) = contest();
    sandbox.write("instructor/sealed.csv", "id,label\n1,ham\n");
    sandbox.run("challenge grade . otters.csv").ends_with(1).says("not this challenge's");
    sandbox.write("instructor/challenge.json", r#"{"format_version": 4}"#);
    sandbox.run("challenge grade . otters.csv").ends_with(1).says("a newer release");
}

#[cfg(unix)]
#[test]
fn a_teams_name_cannot_command_the_terminal() {
    let (sandbox, _) = contest();
    sandbox.write("in/\x1b[2Jteam.csv", sandbox.bytes("otters.csv"));
    sandbox.write("in/\x1b[2Jbroken.csv", "id,predicted\n\x1b[2J,ham\n");
    let run = sandbox.ok("challenge grade . in");
    assert!(run.stdout.contains("team") && !(run.stdout + &run.stderr).contains('\x1b'));
}

#[test]
fn another_column_of_predictions_is_named_and_two_are_refused() {
    let (sandbox, rows) = contest();
    sandbox.write("in/one.csv", lines("id,my_prediction", &rows, |id, y| format!("{id},{y}")));
    sandbox.write(
        "in/two.csv",
        lines("id,label,my_prediction", &rows, |id, y| format!("{id},ham,{y}")),
    );
    let other = |id: &str| if id.ends_with('0') { "spam" } else { "ham" };
    sandbox.write(
        "in/unnamed.csv",
        lines("id,label,svm", &rows, |id, y| format!("{id},{},{y}", other(id))),
    );
    sandbox.write(
        "in/zeros.csv",
        lines("id,label,mine", &rows, |id, y| format!("{id},ham,{}", u8::from(y == "spam"))),
    );
    let graded = sandbox.json("challenge grade . in");
    assert_eq!(
        each(&graded["teams"], "notes"),
        json!([["Read the predictions from column \"my_prediction\"."]])
    );
    assert_eq!(each(&graded["problems"], "name"), json!(["two", "unnamed", "zeros"]));
    assert!(
        graded["problems"][0]["message"].as_str().unwrap().contains("either column \"label\" or")
    );
}

#[test]
fn gradings_at_the_same_time_are_all_counted() {
    let (sandbox, _) = contest();
    std::thread::scope(|scope| {
        for _ in 0..10 {
            scope.spawn(|| sandbox.ok("challenge grade . otters.csv"));
        }
    });
    assert_eq!(sandbox.lines("instructor/gradings.jsonl").len(), 11);
}

#[cfg(unix)]
#[test]
fn a_pipe_is_passed_over_and_a_name_matches_in_any_unicode_form() {
    let (sandbox, rows) = contest();
    sandbox.write("in/e\u{301}quipe.csv", plain(&rows));
    sandbox.write("claims.csv", "name,claimed\n\u{e9}quipe,0.8\n");
    let run =
        sandbox.run_after("mkfifo in/pipe.csv", "challenge grade . in --claims claims.csv --json");
    assert_eq!(each(&run.ends_with(0).json()["teams"], "claimed"), json!([0.8]));
}

#[test]
fn a_downloads_number_is_no_part_of_a_name_unless_two_would_share_it() {
    let (sandbox, rows) = contest();
    for name in ["owls(2).csv", "team(1).csv", "team.csv"] {
        sandbox.write(name, plain(&rows));
    }
    let grading = sandbox.json("challenge grade . owls(2).csv team(1).csv team.csv");
    assert_eq!(each(&grading["teams"], "name"), json!(["owls", "team", "team(1)"]));
    assert!(grading["warnings"][0].as_str().unwrap().contains("graded as two teams"));
}
