//! Writes messages so that they read back the same, with no flags.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Write};

use rayon::prelude::*;
use spamlab_corpus::{Label, Message};

use crate::formula::guard;
use crate::table::carried::{FROM_MAILBOX, OTHER_READINGS, readings_cell};
use crate::table::{MEANING, names};

/// The formats that tables are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableFormat {
    /// JSON Lines.
    Jsonl,
    /// Comma-separated, in UTF-8.
    Csv,
}

impl TableFormat {
    /// Both formats, the default first.
    pub const ALL: [TableFormat; 2] = [TableFormat::Jsonl, TableFormat::Csv];
    /// The extension of its files.
    pub fn extension(self) -> &'static str {
        match self {
            TableFormat::Jsonl => "jsonl",
            TableFormat::Csv => "csv",
        }
    }

    /// The format that an extension stands for, in any letter case.
    pub fn of_extension(extension: &str) -> Option<TableFormat> {
        match &*extension.to_lowercase() {
            "jsonl" | "ndjson" => Some(TableFormat::Jsonl),
            "csv" => Some(TableFormat::Csv),
            _ => None,
        }
    }
}

/// Writes `id`, `label` and `text`, then `sender`, `date`, `headers` and the other columns where
/// they are known. Another column whose name would be taken for one of ours is written as
/// `column:NAME`, and read back as `NAME`.
pub fn write_messages(
    out: &mut dyn Write,
    format: TableFormat,
    messages: &[&Message],
) -> io::Result<()> {
    match format {
        TableFormat::Jsonl => write_chunks(out, messages, |chunk| {
            let mut lines = Vec::with_capacity(size_of_texts(chunk));
            for message in chunk {
                push_json(&mut lines, message, None);
                lines.push(b'\n');
            }
            Ok(lines)
        }),
        TableFormat::Csv => {
            let layout = CsvLayout::of(messages);
            let header: Vec<&str> = layout.header.iter().map(|name| &**name).collect();
            write_csv(out, &header, &mut std::iter::empty())?;
            write_chunks(out, messages, |chunk| {
                let mut writer = csv::Writer::from_writer(Vec::with_capacity(size_of_texts(chunk)));
                for message in chunk {
                    write_row(&mut writer, &layout.row(message))?;
                }
                writer.into_inner().map_err(csv::IntoInnerError::into_error)
            })
        }
    }
}

/// One line of JSON Lines, without its line end.
pub fn message_json(message: &Message, words: Option<&[&str]>) -> String {
    let mut line = Vec::with_capacity(size_of_texts(&[message]));
    push_json(&mut line, message, words);
    String::from_utf8_lossy(&line).into_owned()
}

/// Writes any CSV. Text that a spreadsheet would run as a formula gets an apostrophe in front,
/// which this crate's readers take away again. Numbers are left alone.
pub fn write_csv(
    out: &mut dyn Write,
    header: &[&str],
    rows: &mut dyn Iterator<Item = Vec<String>>,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    write_row(&mut writer, header)?;
    for row in rows {
        write_row(&mut writer, &row)?;
    }
    writer.flush()
}

fn write_row(writer: &mut csv::Writer<impl Write>, cells: &[impl AsRef<str>]) -> io::Result<()> {
    let cells: Vec<Cow<str>> = cells.iter().map(|cell| guard(cell.as_ref())).collect();
    // csv's own conversion would hide a closed pipe or a full disk behind `ErrorKind::Other`.
    writer.write_record(cells.iter().map(|cell| cell.as_bytes())).map_err(|error| {
        match error.kind() {
            csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
            _ => error.into(),
        }
    })
}

/// Renders on all threads, a few megabytes at a time.
fn write_chunks(
    out: &mut dyn Write,
    messages: &[&Message],
    render: impl Fn(&[&Message]) -> io::Result<Vec<u8>> + Sync,
) -> io::Result<()> {
    for round in messages.chunks(4096) {
        let rendered: io::Result<Vec<Vec<u8>>> = round.par_chunks(64).map(&render).collect();
        rendered?.iter().try_for_each(|bytes| out.write_all(bytes))?;
    }
    out.flush()
}

fn size_of_texts(messages: &[&Message]) -> usize {
    messages.iter().map(|message| message.text.len() / 8 * 9 + 200).sum()
}

const OPTIONAL: [&str; 6] = ["sender", "date", "headers", MEANING, FROM_MAILBOX, OTHER_READINGS];

fn optional_fields(message: &Message) -> [Option<Cow<'_, str>>; 6] {
    let meaning = message.label.as_ref().and_then(Label::stated_meaning);
    [
        message.sender.as_deref().map(Cow::from),
        message.date.map(|date| date.to_string().into()),
        match message.withheld_headers.is_empty() {
            true => (!message.headers.is_empty()).then(|| message.headers.as_str().into()),
            false => Some(Vec::from_iter(message.header_lines()).join("\n").into()),
        },
        meaning.map(|meaning| meaning.as_str().into()),
        message.is_from_mailbox.then_some("true".into()),
        readings_cell(message).map(Cow::from),
    ]
}

struct CsvLayout<'a> {
    header: Vec<Cow<'a, str>>,
    /// Which of `OPTIONAL` any message has.
    optional: Vec<usize>,
    positions: HashMap<&'a str, usize>,
}

impl<'a> CsvLayout<'a> {
    fn of(messages: &[&'a Message]) -> CsvLayout<'a> {
        let mut is_used = [false; OPTIONAL.len()];
        for message in messages {
            for (is_used, field) in is_used.iter_mut().zip(optional_fields(message)) {
                *is_used |= field.is_some();
            }
        }
        let optional: Vec<usize> = (0..OPTIONAL.len()).filter(|&field| is_used[field]).collect();
        let mut header: Vec<Cow<str>> = names::LEADING.map(Cow::from).into();
        header.extend(optional.iter().map(|&field| Cow::from(OPTIONAL[field])));
        let mut positions = HashMap::new();
        for column in messages.iter().flat_map(|message| &message.columns) {
            positions.entry(&*column.name).or_insert_with(|| {
                header.push(names::escape(&column.name));
                header.len() - 1
            });
        }
        CsvLayout { header, optional, positions }
    }

    fn row(&self, message: &'a Message) -> Vec<Cow<'a, str>> {
        let label = message.label.as_ref().map_or("", Label::as_str);
        let mut row: Vec<Cow<str>> =
            vec![(&message.id).into(), label.into(), (&message.text).into()];
        let mut fields = optional_fields(message);
        row.extend(self.optional.iter().map(|&field| fields[field].take().unwrap_or_default()));
        row.resize(self.header.len(), "".into());
        for column in &message.columns {
            row[self.positions[&*column.name]] = (&column.value).into();
        }
        row
    }
}

fn push_json(out: &mut Vec<u8>, message: &Message, words: Option<&[&str]>) {
    let start = out.len();
    let key = |out: &mut Vec<u8>, name: &str| {
        out.push(if out.len() == start { b'{' } else { b',' });
        push_value(out, name);
        out.push(b':');
    };
    let label = message.label.as_ref().map(Label::as_str);
    for (name, value) in
        names::LEADING.iter().zip([Some(&*message.id), label, Some(&*message.text)])
    {
        key(out, name);
        push_value(out, value);
    }
    for (name, value) in OPTIONAL.iter().zip(optional_fields(message)) {
        if let Some(value) = value {
            key(out, name);
            push_value(out, value);
        }
    }
    for column in &message.columns {
        key(out, &names::escape(&column.name));
        if column.is_json && serde_json::from_str::<serde::de::IgnoredAny>(&column.value).is_ok() {
            // In valid JSON these can only be space between values.
            out.extend(column.value.bytes().filter(|byte| !b"\n\r\t".contains(byte)));
        } else {
            push_value(out, &column.value);
        }
    }
    if let Some(words) = words {
        key(out, "words");
        push_value(out, words);
    }
    out.push(b'}');
    escape_terminal_controls(out, start);
}

fn push_value(out: &mut Vec<u8>, value: impl serde::Serialize) {
    serde_json::to_writer(out, &value)
        .expect("strings always serialise, and memory takes any write");
}

/// Escapes the characters that JSON allows and a terminal obeys: DEL, the C1 controls and the
/// direction overrides.
pub fn safe_to_print(json: String) -> String {
    let mut out = json.into_bytes();
    escape_terminal_controls(&mut out, 0);
    String::from_utf8(out).expect("only whole characters were replaced")
}

fn escape_terminal_controls(out: &mut Vec<u8>, start: usize) {
    let next = |bytes: &[u8]| {
        memchr::memchr3_iter(0x7f, 0xc2, 0xe2, bytes).find_map(|at| match bytes[at..] {
            [0x7f, ..] => Some((at, 1, 0x7f)),
            [0xc2, code @ 0x80..=0x9f, ..] => Some((at, 2, u32::from(code))),
            [0xe2, 0x80, last @ 0xaa..=0xae, ..] => Some((at, 3, 0x1f80 + u32::from(last))),
            [0xe2, 0x81, last @ 0xa6..=0xa9, ..] => Some((at, 3, 0x1fc0 + u32::from(last))),
            _ => None,
        })
    };
    if next(&out[start..]).is_none() {
        return;
    }
    let line = out.split_off(start);
    let mut rest = &line[..];
    while let Some((at, length, code)) = next(rest) {
        out.extend_from_slice(&rest[..at]);
        out.extend_from_slice(format!("\\u{code:04x}").as_bytes());
        rest = &rest[at + length..];
    }
    out.extend_from_slice(rest);
}
