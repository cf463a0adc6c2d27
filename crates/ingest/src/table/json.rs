//! JSON Lines, and the shapes in which a table is saved as one JSON document.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;

use itertools::Itertools;
use rayon::prelude::*;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use spamlab_corpus::Label;

use super::grid::{RawTable, TableCell, TableRow};
use super::names;
use crate::decode::{TextStream, filled_lines, lines};
use crate::error::At;
use crate::{Account, ReadContext, Result, limits, paths};

pub(super) fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    let object = text.strip_prefix('[').map_or(text, str::trim_start);
    object.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

pub(super) fn read(
    text: &mut TextStream,
    cx: ReadContext,
    account: &mut Account,
) -> Result<RawTable> {
    let name = cx.name;
    let mut builder = Builder { table: RawTable::new(name, &[]), columns: HashMap::new() };
    if is_lines(&text.window, name) {
        account.format("JSON Lines");
        builder.add_lines(text, cx)?;
    } else {
        account.format("JSON");
        text.read_all().at(name)?;
        builder.add_document(&without_nan(&text.window))?;
        (cx.progress)(builder.table.rows.len() as u64);
    }
    Ok(builder.table)
}

fn is_lines(text: &str, name: &str) -> bool {
    let says_lines = paths::is_in("jsonl ndjson", &paths::extension(name));
    let mut filled = filled_lines(text);
    let Some(first) = filled.next() else { return true };
    if first.starts_with('[') && !first.ends_with(']') || first == "{" {
        false
    } else if filled.next().is_none() {
        says_lines && !first.starts_with('[')
    } else {
        says_lines || serde_json::from_str::<&RawValue>(&without_nan(first)).is_ok()
    }
}

/// Python writes `NaN` and `Infinity`, which JSON lacks. They become no value.
fn without_nan(json: &str) -> Cow<'_, str> {
    const WORDS: [&str; 3] = ["NaN", "-Infinity", "Infinity"];
    if !json.contains("NaN") && !json.contains("Infinity") {
        return json.into();
    }
    let mut out = String::with_capacity(json.len());
    let mut in_string = false;
    for piece in json.split_inclusive('"') {
        if in_string {
            out += piece;
        } else {
            out += &WORDS.iter().fold(piece.to_owned(), |piece, word| piece.replace(word, "null"));
        }
        let backslashes = piece.bytes().rev().skip(1).take_while(|&byte| byte == b'\\').count();
        in_string ^= backslashes % 2 == 0;
    }
    out.into()
}

/// A name, unless the record is a list, and a value, unless it is null.
type Field<'a> = (Option<Cow<'a, str>>, Option<TableCell>);

struct Builder {
    table: RawTable,
    columns: HashMap<String, usize>,
}

impl Builder {
    fn add_lines(&mut self, text: &mut TextStream, cx: ReadContext) -> Result<()> {
        let mut line = 1;
        loop {
            let all = lines(text.whole_lines()).map(without_nan).collect_vec();
            let records: Vec<_> = all
                .par_iter()
                .map(|text| (!text.trim().is_empty()).then(|| fields(text)))
                .collect();
            (cx.progress)(records.iter().flatten().count() as u64);
            for record in records {
                record.map_or(Ok(()), |record| self.add(line, record))?;
                line += 1;
            }
            if text.ended {
                return Ok(());
            }
            text.advance(text.whole_lines().len()).at(self.table.place(line))?;
        }
    }

    fn add(&mut self, line: usize, record: serde_json::Result<Vec<Field>>) -> Result<()> {
        let fields = match record {
            Ok(fields) => fields,
            Err(cause) => {
                let cause = cause.to_string();
                let cause = cause.split(" at line ").next().unwrap_or_default();
                return self.table.push_fault(line, &format!("it is not a JSON record ({cause})"));
            }
        };
        let mut cells = Vec::with_capacity(fields.len());
        for (position, (name, cell)) in fields.into_iter().enumerate() {
            let column = name.map_or(position, |name| self.column(&name, position));
            cells.extend(cell.map(|cell| TableCell { column: column as u32, ..cell }));
        }
        self.table.push_record(TableRow { line, cells })
    }

    fn column(&mut self, name: &str, likely: usize) -> usize {
        let names = &mut self.table.names;
        if names.get(likely).is_some_and(|known| known == name) {
            return likely;
        }
        *self.columns.entry(name.to_owned()).or_insert_with(|| {
            names.push(name.to_owned());
            names.len() - 1
        })
    }

    fn add_document(&mut self, text: &str) -> Result<()> {
        let JsonItems(top) = serde_json::from_str(text).map_err(|cause| {
            self.table.error_at(cause.line(), format!("it is not valid JSON: {cause}"))
        })?;
        if top.first().is_none_or(|(name, _)| name.is_none()) {
            return self.add_records(&top, None);
        }
        let is_nested = |(_, value): &JsonItem| value.get().starts_with(['[', '{']);
        let is_text = |item: &JsonItem| names::is_one_of(name_of(item), names::TEXT);
        let is_labelled_list = |item: &JsonItem| {
            Label::new(name_of(item)).meaning().is_some() && item.1.get().starts_with('[')
        };
        let is_records = |(_, value): &&JsonItem| {
            let list = value.get().strip_prefix('[');
            list.is_some_and(|rest| rest.trim_start().starts_with(['{', '[']))
        };
        let lists = top.iter().filter(is_records).collect_vec();
        let has_text = top.iter().any(|item| is_text(item) && !is_nested(item));

        let holds_records = !lists.is_empty() || top.iter().all(is_nested);

        if has_text || !holds_records {
            // The whole document is one message.
            self.add(1, fields(text))
        } else if top.iter().all(is_labelled_list) {
            // {"spam": [...], "ham": [...]}
            top.iter().try_for_each(|(label, list)| {
                self.add_records(&self.items(list)?, label.as_deref())
            })
        } else if !lists.is_empty() {
            // {"data": [...]}, perhaps with pandas's "columns" beside it.
            if let Some((_, names)) = top.iter().find(|item| name_of(item) == "columns") {
                self.table.names = serde_json::from_str(names.get()).unwrap_or_default();
            }
            lists.iter().try_for_each(|(_, list)| self.add_records(&self.items(list)?, None))
        } else if self.items(top[0].1)?.iter().any(|item| is_text(item) || name_of(item) == "label")
        {
            // {"a": {"text": ...}, "b": {"text": ...}}
            self.add_records(&top, None)
        } else {
            self.add_columns(&top)
        }
    }

    fn items<'a>(&self, value: &'a RawValue) -> Result<Vec<JsonItem<'a>>> {
        serde_json::from_str(value.get()).map(|JsonItems(items)| items).at(&self.table.name)
    }

    fn add_records(&mut self, records: &[JsonItem], label: Option<&str>) -> Result<()> {
        records.iter().try_for_each(|(_, value)| {
            let mut record = if value.get().starts_with('"') {
                Ok(vec![(Some("text".into()), cell(value))])
            } else {
                fields(value.get())
            };
            if let (Ok(fields), Some(label)) = (&mut record, label) {
                fields.push((Some("label".into()), Some(TableCell::new(0, label))));
            }
            self.add(self.table.rows.len() + self.table.faults.len() + 1, record)
        })
    }

    /// `{"text": [...], "label": [...]}`, or pandas's `{"text": {"0": ...}, "label": {"0": ...}}`.
    fn add_columns(&mut self, columns: &[JsonItem]) -> Result<()> {
        let mut records: Vec<Vec<Field>> = Vec::new();
        let mut numbers = HashMap::new();
        for (name, values) in columns {
            let values = self.items(values)?;
            if !records.is_empty() && values.len() != records.len() {
                let cause = "its lists differ in length, so they are not the columns of a table";
                return Err(self.table.no_messages(cause));
            }
            records.resize_with(values.len(), Vec::new);
            for (position, (key, value)) in values.into_iter().enumerate() {
                let number = key.map_or(position, |key| *numbers.entry(key).or_insert(position));
                records[number].push((name.clone(), cell(value)));
            }
        }
        records.into_iter().zip(1..).try_for_each(|(record, number)| self.add(number, Ok(record)))
    }
}

fn fields(record: &str) -> serde_json::Result<Vec<Field<'_>>> {
    let JsonItems(items) = serde_json::from_str(record)?;
    Ok(items.into_iter().map(|(name, value)| (name, cell(value))).collect())
}

fn cell(value: &RawValue) -> Option<TableCell> {
    match value.get() {
        "null" => None,
        json if json.starts_with('"') => {
            serde_json::from_str(json).ok().map(|text: Text| TableCell::new(0, text.decoded()))
        }
        json => Some(TableCell { is_json: true, ..TableCell::new(0, json) }),
    }
}

type JsonItem<'a> = (Option<Cow<'a, str>>, &'a RawValue);

fn name_of<'a>((name, _): &'a JsonItem) -> &'a str {
    name.as_deref().unwrap_or_default()
}

/// The members of an object in their order, or the elements of a list, not parsed any further.
struct JsonItems<'a>(Vec<JsonItem<'a>>);

impl<'de> Deserialize<'de> for JsonItems<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(JsonItems(Vec::new()))
    }
}

impl<'de> JsonItems<'de> {
    fn push<E: serde::de::Error>(&mut self, item: JsonItem<'de>) -> Result<(), E> {
        self.0.push(item);
        limits::check_count("values", self.0.len(), limits::RECORDS).map_err(E::custom)
    }
}

impl<'de> Visitor<'de> for JsonItems<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object or a list")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = map.next_entry::<Text, _>()? {
            self.push((Some(name.decoded()), value))?;
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(value) = list.next_element()? {
            self.push((None, value))?;
        }
        Ok(self)
    }
}

/// A string, read as bytes because Python writes half surrogate pairs, which `String` refuses.
#[derive(Deserialize)]
#[serde(transparent)]
struct Text<'a>(#[serde(borrow)] Cow<'a, [u8]>);

impl<'a> Text<'a> {
    fn decoded(self) -> Cow<'a, str> {
        match self.0 {
            Cow::Borrowed(bytes) => encoding_rs::UTF_8.decode_without_bom_handling(bytes).0,
            Cow::Owned(bytes) => String::from_utf8(bytes)
                .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())
                .into(),
        }
    }
}
