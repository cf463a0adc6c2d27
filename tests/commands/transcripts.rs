//! The manual's `console` blocks, run in order. Each shows a command's standard output and then its
//! standard error. `...` stands for any lines, and a status other than 0 is shown last.

use crate::sandbox::*;

fn matches(shown: &[&str], real: &[&str]) -> bool {
    match (shown, real) {
        (["...", rest @ ..], _) => (0..=real.len()).any(|skipped| matches(rest, &real[skipped..])),
        ([line, rest @ ..], [real_line, real_rest @ ..]) => {
            line == real_line && matches(rest, real_rest)
        }
        _ => shown.is_empty() && real.is_empty(),
    }
}

fn run_transcripts(page: &str) {
    let sandbox = Sandbox::new();
    let blocks = page.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    let steps: Vec<&str> = blocks.flat_map(|block| block.split("\n$ spamlab ").skip(1)).collect();
    assert!(!steps.is_empty());
    for step in steps {
        let lines: Vec<&str> = step.lines().collect();
        let Run { status, stdout, stderr, .. } = sandbox.run(lines[0]);
        let mut real = stdout + &stderr;
        if status != Some(0) {
            real += &format!("[status {}]", status.unwrap());
        }
        let is_true = matches(&lines[1..], &real.lines().collect::<Vec<_>>());
        assert!(is_true, "the manual says:\n{step}\nbut spamlab prints:\n{real}");
    }
}

#[test]
fn the_readmes_picture_has_the_demos_scores() {
    let readme = include_str!("../../README.md");
    let picture = readme.lines().find(|line| line.ends_with("(docs/scores.png)")).unwrap();
    let demo = Sandbox::new().ok("demo").stdout;
    let bars = demo.lines().skip_while(|line| !line.starts_with("The honest score"));
    for bar in bars.skip(1).take(4) {
        assert!(picture.contains(bar.rsplit(' ').next().unwrap()));
    }
    assert!(demo.contains("The honest score"));
}

#[test]
fn the_workshop_guide_is_true() {
    run_transcripts(include_str!("../../docs/workshop.md"));
}

#[test]
fn the_challenge_page_is_true() {
    run_transcripts(include_str!("../../docs/challenge.md"));
}

#[test]
fn the_leakage_page_is_true() {
    run_transcripts(include_str!("../../docs/leakage.md"));
}

#[test]
fn the_usage_page_is_true() {
    run_transcripts(include_str!("../../docs/usage.md"));
}
