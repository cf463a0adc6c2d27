//! OpenDocument spreadsheets. calamine can read these only as whole ranges, in which one far-off
//! cell takes gigabytes, so the XML is streamed here.

use std::io::{self, BufReader, Cursor};

use quick_xml::events::{BytesStart, Event};

use super::grid::{RawTable, TableCell, TableRow};
use crate::error::At;
use crate::files::meter::{Meter, expanding};
use crate::{Account, Result, limits};

pub(super) fn read(
    bytes: &[u8],
    name: &str,
    meter: &Meter,
    account: &mut Account,
) -> Result<Vec<RawTable>> {
    account.format("ods");
    let mut parts = zip::ZipArchive::new(Cursor::new(bytes)).damaged_at(name)?;
    let content = parts.by_name("content.xml").damaged_at(name)?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(expanding(content, meter)));
    xml.config_mut().expand_empty_elements = true;
    let mut book = Book::default();
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).at(name)? {
            // A comment on a cell is no part of its text.
            Event::Start(tag) if tag.local_name().as_ref() == "annotation" => {
                xml.read_to_end_into(tag.name(), &mut Vec::new()).at(name)?;
            }
            Event::Start(tag) => book.open(&tag, name, meter).at(name)?,
            Event::End(tag) => book.close(tag.local_name().as_ref(), name, meter)?,
            Event::Text(text) => book.add_text(&text),
            Event::GeneralRef(entity) => {
                book.add_text(&quick_xml::escape::unescape(&format!("&{};", &*entity)).at(name)?);
            }
            Event::Eof => {
                for sheet in book.tables.extract_if(.., |table| book.hidden.contains(&table.name)) {
                    account.ignore(sheet.name, "a hidden sheet");
                }
                return Ok(book.tables);
            }
            _ => {}
        }
    }
}

#[derive(Default)]
struct Book {
    tables: Vec<RawTable>,
    row: Vec<TableCell>,
    line: usize,
    row_repeats: usize,
    column: usize,
    cell: Option<OpenCell>,
    /// The style being defined. A sheet is hidden by its style.
    style: String,
    hidden_styles: Vec<String>,
    hidden: Vec<String>,
}

#[derive(Default)]
struct OpenCell {
    repeats: usize,
    /// A number or date as it is stored, where `text` is as it is shown.
    value: Option<String>,
    text: String,
    in_paragraph: bool,
}

impl Book {
    fn open(&mut self, tag: &BytesStart, name: &str, meter: &Meter) -> io::Result<()> {
        let count =
            |name| attribute(tag, name).and_then(|n| n.parse::<u32>().ok()).unwrap_or(1) as usize;
        match (tag.local_name().as_ref(), &mut self.cell) {
            ("table", None) => {
                let sheet = format!("{name}/{}", attribute(tag, "name").unwrap_or_default());
                self.tables.push(RawTable::new(&sheet, &[]));
                let style = attribute(tag, "style-name").unwrap_or_default();
                self.hidden.extend(self.hidden_styles.contains(&style).then_some(sheet));
                self.line = 1;
            }
            ("style", _) => self.style = attribute(tag, "name").unwrap_or_default(),
            ("table-properties", _) if attribute(tag, "display").as_deref() == Some("false") => {
                self.hidden_styles.push(self.style.clone());
            }
            ("table-row", _) => {
                self.row_repeats = count("number-rows-repeated");
                self.column = 0;
            }
            ("table-cell" | "covered-table-cell", _) => {
                let names = ["date-value", "boolean-value", "value"];
                let value = names.iter().find_map(|name| attribute(tag, name));
                let repeats = count("number-columns-repeated");
                self.cell = Some(OpenCell { repeats, value, ..OpenCell::default() });
            }
            ("p", Some(cell)) => {
                cell.text.extend((!cell.text.is_empty()).then_some('\n'));
                cell.in_paragraph = true;
            }
            ("s", _) => {
                meter.expand(count("c") as u64)?;
                self.add_text(&" ".repeat(count("c")));
            }
            ("tab", _) => self.add_text("\t"),
            ("line-break", _) => self.add_text("\n"),
            _ => {}
        }
        Ok(())
    }

    fn add_text(&mut self, text: &str) {
        if let Some(cell) = self.cell.as_mut().filter(|cell| cell.in_paragraph) {
            cell.text.push_str(text);
        }
    }

    fn close(&mut self, tag: &str, name: &str, meter: &Meter) -> Result<()> {
        match tag {
            "p" => self.cell.iter_mut().for_each(|cell| cell.in_paragraph = false),
            "table-cell" | "covered-table-cell" => {
                let OpenCell { repeats, value, text, .. } = self.cell.take().unwrap_or_default();
                let columns = self.column..self.column.saturating_add(repeats);
                self.column = columns.end;
                let text = value.unwrap_or(text);
                for column in columns.take_while(|_| !text.trim().is_empty()) {
                    limits::check_count("columns", column + 1, limits::COLUMNS).at(name)?;
                    meter.repeat(text.len() as u64).at(name)?;
                    self.row.push(TableCell::new(column, &text));
                }
            }
            "table-row" => {
                let lines = self.line..self.line.saturating_add(self.row_repeats);
                self.line = lines.end;
                let row = std::mem::take(&mut self.row);
                let Some(table) = self.tables.last_mut().filter(|_| !row.is_empty()) else {
                    return Ok(());
                };
                let size: usize =
                    row.iter().map(|cell| cell.text.len() + size_of::<TableCell>()).sum();
                meter.repeat((size as u64).saturating_mul(lines.len() as u64)).at(name)?;
                for line in lines {
                    table.push(TableRow { line, cells: row.clone() })?;
                }
            }
            _ => {}
        }
        Ok(())
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag.attributes().flatten().find(|found| found.key.local_name().as_ref() == name)?;
    Some(quick_xml::escape::unescape(&found.value).ok()?.into_owned())
}
