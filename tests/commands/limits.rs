//! Past a limit the command refuses or skips by name, and stays within 2 GB.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::sandbox::*;

/// Only Linux enforces a cap on memory. Each thread reserves some, so their number is fixed.
fn capped(sandbox: &Sandbox, line: &str) -> Run {
    let line = format!("{line} --threads 2");
    #[cfg(target_os = "linux")]
    return sandbox.run_after("ulimit -v 2000000", &line);
    #[cfg(not(target_os = "linux"))]
    sandbox.run(&line)
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut out = GzEncoder::new(Vec::new(), Compression::best());
    out.write_all(bytes).unwrap();
    out.finish().unwrap()
}

/// Four gigabytes of `unit` after `start`, in about four megabytes.
fn bomb(start: &str, unit: &str) -> Vec<u8> {
    let megabyte = gzip(unit.repeat((1 << 20) / unit.len()).as_bytes());
    [gzip(start.as_bytes()), megabyte.repeat(4096)].concat()
}

#[test]
fn a_decompression_bomb_is_refused() {
    let sandbox = Sandbox::new();
    for (name, start, unit) in [
        ("cell.csv.gz", "label,text\nham,\"", "a"),
        ("rows.csv.gz", "label,text\n", "ham,a b\n"),
        ("line.jsonl.gz", "{\"label\":\"ham\",\"text\":\"", "a"),
        ("mail.eml.gz", "Subject: a\n\n", "a"),
        ("Junk.mbox.gz", "From - \nTo: a\nSubject: a\n\n", "a"),
    ] {
        sandbox.write(name, bomb(start, unit));
        capped(&sandbox, &format!("inspect {name}")).ends_with(1).says(name).says("the limit");
    }
}

#[test]
fn archives_may_nest_only_so_deep() {
    let sandbox = Sandbox::new();
    let layers = |count| (0..count).fold(sandbox.bytes("mail.jsonl"), |inside, _| gzip(&inside));
    sandbox.write("six.gz", layers(6));
    sandbox.write("seven.gz", layers(7));
    assert_eq!(sandbox.json("inspect six.gz")["messages"], 90);
    capped(&sandbox, "inspect seven.gz").ends_with(1).says("seven.gz").says("limit of 6");
}

#[test]
fn a_mail_that_is_too_large_is_skipped_and_the_rest_are_read() {
    let sandbox = Sandbox::new();
    sandbox.write("mail/ham/good.eml", "Subject: lunch\n\nat noon");
    sandbox.write("mail/ham/deep.eml", "Content-Type: message/rfc822\n\n".repeat(50_000));
    let large = std::fs::File::create(sandbox.path("mail/ham/large.eml")).unwrap();
    large.set_len(129 << 20).unwrap();
    let inspection = capped(&sandbox, "inspect mail --json").ends_with(0).json();
    assert_eq!(inspection["messages"], 2);
    assert_eq!(inspection["skipped"][0]["place"], "mail/ham/large.eml");
    assert!(inspection["skipped"][0]["reason"].as_str().unwrap().contains("the limit"));
}

#[test]
fn too_many_labels_point_to_the_wrong_column() {
    let sandbox = Sandbox::new();
    let rows: String = (0..1001).map(|number| format!("kind{number},some words\n")).collect();
    sandbox.write("many.csv", format!("label,text\n{rows}"));
    capped(&sandbox, "evaluate many.csv").ends_with(1).says("many.csv").says("--label-column");
}

#[test]
fn a_damaged_file_is_an_error_and_no_panic() {
    let sandbox = Sandbox::new();
    let packed = gzip(&sandbox.bytes("mail.jsonl"));
    sandbox.write("cut.jsonl.gz", &packed[..packed.len() - 5]);
    sandbox.run("inspect cut.jsonl.gz").ends_with(1).says("cut short");
}

#[test]
#[cfg(unix)]
fn endless_input_ends() {
    let sandbox = Sandbox::trained();
    capped(&sandbox, "classify --model /dev/zero --text a").ends_with(1).says("it is not a file");
    sandbox.run_after("exec </dev/zero", "classify --model model").ends_with(1).says("the limit");
}

#[test]
#[cfg(unix)]
fn loops_of_links_end() {
    let sandbox = Sandbox::new();
    sandbox.write("mail/ham/1", "lunch at noon");
    sandbox.write("mail/spam/1", "win a prize");
    for (target, link) in
        [("..", "mail/ham/up"), ("../ham", "mail/spam/over"), ("self", "mail/self")]
    {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    let inspection = sandbox.json("inspect mail");
    assert_eq!(inspection["labels"], serde_json::json!({"ham": 1, "spam": 1}));
    assert_eq!(inspection["skipped"][0]["place"], "mail/self");
}

#[test]
#[cfg(target_os = "linux")]
fn a_json_document_past_the_limit_is_refused_unread() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "huge.json",
        "[\n".to_owned() + &"{\"label\":\"ham\",\"text\":\"a\"},\n".repeat(100_000),
    );
    let file = std::fs::File::options().append(true).open(sandbox.path("huge.json")).unwrap();
    file.set_len(513 << 20).unwrap();
    // There is no room to read it in.
    let run = sandbox.run_after("ulimit -d 300000", "inspect huge.json --threads 2");
    run.ends_with(1).says("huge.json").says("the limit of 512 MiB");
}

#[test]
fn a_cell_past_the_limit_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("large.csv", format!("label,text\nham,Hi\nspam,{}\n", "x".repeat(130 << 20)));
    sandbox.run("inspect large.csv").ends_with(1).says("large.csv:3").says("128 MiB");
}
