//! One step, in each syntax.

use spamlab_common::{Advice, Setting, Step, Syntax, Task, advice};

const ALL: [Syntax; 3] = [Syntax::Posix, Syntax::Windows, Syntax::Python];

fn worded(advice: impl Into<Advice>) -> [String; 3] {
    let advice = advice.into();
    ALL.map(|syntax| advice.worded(syntax))
}

#[test]
fn a_step_is_worded_for_each_syntax() {
    let choices = [Setting::LabelColumn.to("1"), Setting::Seed.to(7), Setting::Headers.on()];
    assert_eq!(
        worded(Step::new(Task::Audit).on([r"Ann's mail\"]).with(choices)),
        [
            r"spamlab audit 'Ann'\''s mail\' --label-column 1 --seed 7 --headers",
            r#"spamlab audit "Ann's mail\\" --label-column 1 --seed 7 --headers"#,
            r#"spamlab.audit("Ann's mail\\", label_column="1", random_state=7, headers=True)"#,
        ]
    );
    assert_eq!(
        worded(advice![Advice::labelled("spam", r"a\b"), " or ", Setting::TextColumn]),
        [
            r"'spam=a\b' or --text-column",
            r"spam=a\b or --text-column",
            r#"{"spam": "a\\b"} or text_column="#
        ]
    );
}

#[test]
fn nothing_is_taken_for_a_flag() {
    let step = Step::new(Task::Leaks).on(["-1=ham.txt"]).with([Setting::Positive.to("-1")]);
    assert_eq!(worded(step)[0], "spamlab leaks --positive=-1 -- -1=ham.txt");
}

#[test]
fn the_next_step_keeps_the_settings_that_its_task_takes() {
    let audit = Step::new(Task::Audit).on(["mail"]).with([
        Setting::Encoding.to("gbk"),
        Setting::Similarity.to(0.6),
        Setting::Classifier.to("linear"),
        Setting::Pairs.to("pairs.csv"),
    ]);
    let next = |task| worded(audit.then(task, []))[0].clone();
    assert_eq!(next(Task::Inspect), "spamlab inspect mail --encoding gbk");
    assert_eq!(next(Task::Split), "spamlab split mail --encoding gbk --similarity 0.6");
    assert_eq!(
        next(Task::Evaluate),
        "spamlab evaluate mail --encoding gbk --similarity 0.6 --classifier linear"
    );
}

#[test]
fn python_is_offered_the_calls_that_it_has() {
    let audit = Step::new(Task::Audit)
        .on(["<train>", "test.csv"])
        .with([Setting::Encoding.to("gbk"), Setting::Neighbours.to(3)]);
    let next = |task, own| worded(audit.then(task, [own]))[2].clone();
    let (mail, model) = (r#"[train, "test.csv"]"#, r#"spamlab.Classifier("overlap", k=3)"#);
    assert_eq!(
        next(Task::Split, Setting::Output.to("clean")),
        format!(r#"spamlab.train_test_split(spamlab.read({mail}, encoding="gbk"))"#)
    );
    assert_eq!(
        next(Task::Evaluate, Setting::Folds.to(5)),
        format!(r#"spamlab.evaluate({model}, {mail}, folds=5, encoding="gbk")"#)
    );
    assert_eq!(
        next(Task::Audit, Setting::Pairs.to("pairs.csv")),
        format!(r#"spamlab.audit({mail}, encoding="gbk", classifier={model}).pairs"#)
    );
}
