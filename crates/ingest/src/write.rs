//! Writes messages so that they read back the same, with no flags.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Write};

use itertools::Itertools;
use rayon::prelude::*;
use spamlab_corpus::{Label, Message};

use crate::formula::guard;
use crate::table::carried::{FROM_MAILBOX, OTHER_READINGS, readings_cell};
use crate::table::{MEANING, names};

/// The formats that tables are written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TableFormat {
    /// JSON Lines.
    #[default]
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
            let lines = chunk.iter().map(|message| message_json(message, None) + "\n");
            Ok(lines.collect_vec().concat().into())
        }),
        TableFormat::Csv => write_as_csv(out, messages),
    }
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
    let cells = cells.iter().map(|cell| guard(cell.as_ref())).collect_vec();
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
        let rendered: io::Result<Vec<_>> = round.par_chunks(64).map(&render).collect();
        rendered?.iter().try_for_each(|bytes| out.write_all(bytes))?;
    }
    out.flush()
}

fn size_of_texts(messages: &[&Message]) -> usize {
    messages.iter().map(|message| message.text.len() / 8 * 9 + 200).sum()
}

/// Those of `names::LEADING` are always written, and the others where they are known.
const FIELDS: [&str; 9] =
    ["id", "label", "text", "sender", "date", "headers", MEANING, FROM_MAILBOX, OTHER_READINGS];

fn fields(message: &Message) -> [Option<Cow<'_, str>>; 9] {
    let meaning = message.label.as_ref().and_then(Label::stated_meaning);
    let headers = if message.withheld_headers.is_empty() {
        (!message.headers.is_empty()).then(|| message.headers.as_str().into())
    } else {
        Some(message.header_lines().join("\n").into())
    };
    [
        Some(message.id.as_str().into()),
        message.label.as_ref().map(|label| label.as_str().into()),
        Some(message.text.as_str().into()),
        message.sender.as_deref().map(Cow::from),
        message.date.map(|date| date.to_string().into()),
        headers,
        meaning.map(|meaning| meaning.as_str().into()),
        message.is_from_mailbox.then_some("true".into()),
        readings_cell(message).map(Cow::from),
    ]
}

fn write_as_csv(out: &mut dyn Write, messages: &[&Message]) -> io::Result<()> {
    let mut is_used = FIELDS.map(|name| names::LEADING.contains(&name));
    for message in messages {
        for (is_used, field) in is_used.iter_mut().zip(fields(message)) {
            *is_used |= field.is_some();
        }
    }
    let used = (0..FIELDS.len()).filter(|&field| is_used[field]);
    let mut header = used.clone().map(|field| FIELDS[field].into()).collect_vec();
    let mut positions = HashMap::new();
    for column in messages.iter().flat_map(|message| &message.columns) {
        positions.entry(&column.name).or_insert_with(|| {
            header.push(names::escape(&column.name));
            header.len() - 1
        });
    }

    write_csv(out, &header.iter().map(|name| &**name).collect_vec(), &mut std::iter::empty())?;
    write_chunks(out, messages, |chunk| {
        let mut writer = csv::Writer::from_writer(Vec::with_capacity(size_of_texts(chunk)));
        for message in chunk {
            let fields = fields(message);
            let mut row =
                used.clone().map(|field| fields[field].as_deref().unwrap_or("")).collect_vec();
            row.resize(header.len(), "");
            for column in &message.columns {
                row[positions[&column.name]] = &column.value;
            }
            write_row(&mut writer, &row)?;
        }
        writer.into_inner().map_err(csv::IntoInnerError::into_error)
    })
}

/// One line of JSON Lines, without its line end.
pub fn message_json(message: &Message, words: Option<&[&str]>) -> String {
    let mut line = Vec::with_capacity(size_of_texts(&[message]));
    let out = &mut line;
    let key = |out: &mut Vec<u8>, name: &str| {
        out.push(if out.is_empty() { b'{' } else { b',' });
        push_value(out, name);
        out.push(b':');
    };
    for (name, value) in FIELDS.iter().zip(fields(message)) {
        if value.is_some() || names::LEADING.contains(name) {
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
    safe_to_print(String::from_utf8(line).expect("JSON is UTF-8"))
}

fn push_value(out: &mut Vec<u8>, value: impl serde::Serialize) {
    serde_json::to_writer(out, &value)
        .expect("strings always serialise, and memory takes any write");
}

/// Escapes the characters that JSON allows and a terminal obeys: DEL, the C1 controls and the
/// direction overrides.
pub fn safe_to_print(json: String) -> String {
    let mut escaped = String::new();
    let mut start = 0;
    // In UTF-8 each of them starts with one of these bytes.
    for at in memchr::memchr3_iter(0x7f, 0xc2, 0xe2, json.as_bytes()) {
        if let Some(
            control @ ('\u{7f}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'),
        ) = json[at..].chars().next()
        {
            escaped += &format!("{}\\u{:04x}", &json[start..at], u32::from(control));
            start = at + control.len_utf8();
        }
    }
    if start == 0 { json } else { escaped + &json[start..] }
}
