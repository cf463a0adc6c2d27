//! What beginners try. Each gets the right status and a way on.

use crate::sandbox::*;

fn assert_refused(status: i32, cases: &[(&str, &str)]) {
    let sandbox = Sandbox::trained();
    sandbox.write("empty.csv", "");
    sandbox.write("unlabelled.csv", "text\nlunch at noon\nwin a prize\n");
    sandbox.write("two.csv", "label,text\n0,tea for two\n1,win cash\n");
    sandbox.write("flat/a.txt", "lunch at noon");
    sandbox.write("chances.csv", "label,prediction\nham,0.2\nspam,0.9\n");
    sandbox.write("theirs/train.csv", "label,text\nham,tea\n");
    let before = sandbox.files(".");
    for (line, advice) in cases {
        assert_eq!(sandbox.run(line).ends_with(status).says(advice).stdout, "", "{line}");
    }
    assert!(before == sandbox.files("."));
}

#[test]
fn wrong_usage_ends_with_status_2() {
    assert_refused(
        2,
        &[
            ("", "spamlab demo"),
            ("predict mail.jsonl", "classify"),
            ("test mail.jsonl", "evaluate"),
            ("demo --classifier bayes", "spamlab compare"),
            ("split mail.jsonl out", "-o split"),
            ("split mail.jsonl -o out --test-size 20", "20%"),
            ("split mail.jsonl -o out --test-size 0.6 --validation-size 0.5", "below 1"),
            ("split mail.jsonl -o out --by date", "time"),
            ("train mail.jsonl --model out", "-o mail.model"),
            ("train mail.jsonl -o out -k 0", "from 1"),
            ("train mail.jsonl -o out -k 3 --classifier bayes", "overlap"),
            ("train mail.jsonl -o out --classifier svm", "linear"),
            ("classify model flat", "classify --model mail.model"),
            ("classify --model model --text win a prize", "--text '"),
            ("evaluate --model model mail.jsonl", "--test split/test.jsonl"),
            ("evaluate --train mail.jsonl", "--test"),
            ("evaluate mail.jsonl --folds 5 --test-size 0.2", "not both"),
            ("evaluate mail.jsonl --predictions out.txt", ".csv"),
            ("label mail.jsonl -o gold.csv", "gold.jsonl"),
            ("label mail.jsonl -o gold.jsonl --labels spam,Spam", "different"),
            ("leaks --only everything", "near-copies"),
        ],
    );
}

#[test]
fn bad_input_ends_with_status_1() {
    assert_refused(
        1,
        &[
            ("demo missing", "spelling"),
            ("inspect spam = flat", "spelling"),
            ("inspect spam= flat", "no spaces"),
            ("inspect flat=spam", "spam=PATH"),
            ("score chances.csv", "true labels or the predictions"),
            ("split mail.jsonl -o theirs --force", "left alone"),
            ("inspect -", "to a file"),
            ("inspect empty.csv", "no messages"),
            ("inspect flat", "LABEL=PATH"),
            ("inspect unlabelled.csv", "--label-column"),
            ("inspect two.csv --text-column body", "\"label\", \"text\""),
            ("inspect two.csv --encoding ansi", "windows-1252"),
            ("split two.csv -o out", "more messages"),
            ("split two.csv -o out --by time", "date column"),
            ("split mail.jsonl -o out --by column:town", "office"),
            ("split mail.jsonl -o model", "folder"),
            ("train mail.jsonl -o split", "file name"),
            ("train mail.jsonl -o out/", "file name"),
            ("train mail.jsonl -o -", "file name"),
            ("train mail.jsonl -o out/model", "Create it"),
            ("train mail.jsonl -o out --positive junk", "\"ham\", \"spam\""),
            ("classify --model model 'win a prize'", "--text"),
            ("classify --model missing --text a", "spamlab train"),
            ("evaluate model mail.jsonl", "--model"),
            ("evaluate --model model --test two.csv", "same labels"),
            ("score mail.jsonl", "\"predicted\""),
            ("score split", "Name a file"),
            ("label mail.jsonl -o gold.jsonl", "terminal"),
        ],
    );
}

#[test]
fn what_works_but_is_rarely_meant_gets_a_warning() {
    let sandbox = Sandbox::trained();
    sandbox.ok("train split -o both").says("only the train file");
    sandbox.ok("evaluate split/train.jsonl split/test.jsonl").says("--train and --test");
    sandbox.ok("inspect split mail.jsonl split/test.jsonl").says("read twice");
    sandbox.ok("evaluate spam=mail.jsonl").says("can say nothing else");
    sandbox.ok("train mail.jsonl -o fine --max-false-positive-rate 0.001").says("1 in 61");
    sandbox.write("X_Training.csv", "label,text\nham,tea for two\nspam,win cash\n");
    sandbox.write("my_test.csv", "label,text\n0,see you at noon\n1,claim a prize\n");
    sandbox.ok("inspect X_Training.csv my_test.csv").says("sides of a split");
    sandbox.ok("audit --train X_Training.csv --test my_test.csv").says("no label in common");
    sandbox.write("Junk/1", "win a prize");
    sandbox.ok("inspect ham=Junk").says("swapped");
    assert!(!sandbox.ok("train split/train.jsonl -o one").stderr.contains("warning"));
}

#[test]
#[cfg(unix)]
fn a_tilde_after_a_label_is_the_home_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("home/Junk/1", "win a prize");
    sandbox.run_after("export HOME=home", "inspect spam=~/Junk").ends_with(0);
}
