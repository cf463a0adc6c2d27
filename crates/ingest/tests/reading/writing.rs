use spamlab_corpus::Column;
use spamlab_ingest::{message_json, write_csv};

use super::*;

fn column(name: &str, value: &str, is_json: bool) -> Column {
    Column { name: name.into(), value: value.into(), is_json }
}

#[test]
fn json_has_our_keys_first_and_no_terminal_controls() {
    let mut message = Message::new("a", "\u{1b}\u{7f}\u{9b}£").labelled("ham");

    message.columns = vec![column("size", "[1,\n2]", true), column("label", "x", false)];
    let line = message_json(&message, Some(&["w"]));
    assert_eq!(
        line,
        r#"{"id":"a","label":"ham","text":"\u001b\u007f\u009b£","size":[1,2],"column:label":"x","words":["w"]}"#
    );
    assert_eq!(file("gold", line).messages[0].column("label"), Some("x"));
}

#[test]
fn csv_guards_formulas_and_leaves_numbers_alone() {
    let cells = ["=1+1", "@a", "-2+3", "'=x", " =x", "-1.5e-3", "'tis"];
    let mut out = Vec::new();
    write_csv(&mut out, &["=h"], &mut cells.iter().map(|&cell| vec![cell.to_owned()])).unwrap();
    assert_eq!(out, b"'=h\n'=1+1\n'@a\n'-2+3\n''=x\n' =x\n-1.5e-3\n'tis\n");
}

#[test]
fn a_closed_pipe_keeps_its_kind_of_error() {
    let (reader, mut writer) = std::io::pipe().unwrap();
    drop(reader);
    let error =
        write_csv(&mut writer, &[&"x".repeat(100_000)], &mut std::iter::empty()).unwrap_err();
    assert_eq!(error.kind(), std::io::ErrorKind::BrokenPipe);
}

#[test]
fn unlabelled_messages_read_back_unlabelled() {
    let mut message = Message::new("a", "Hi");
    message.columns.push(column("class", "spam", false));
    let messages = [message];
    for (name, bytes) in written(&messages) {
        assert_eq!(unlabelled(name, bytes).messages, messages);
    }
}
