//! Recognises a file of predictions, and reads it as tables.

use crate::decode::{TextStream, decode, lines};
use crate::error::At;
use crate::files::archive;
use crate::files::input::Input;
use crate::format::{self, Format};
use crate::table::{self, RawTable, TableCell, TableKind, TableRow};
use crate::{Account, Batch, Error, ReadContext, ReadSettings, Result, Source, paths};

/// Runs `interpret` on the file's table. In a workbook, it must accept exactly one sheet.
pub(super) fn read_one<T>(
    source: &Source,
    options: &ReadSettings,
    interpret: impl Fn(RawTable, &mut Account) -> Result<T>,
) -> Result<(T, Batch)> {
    let name = source.path().display().to_string();
    let cx = ReadContext::new(&name, options)?;
    let mut batch = Batch::default();
    let mut file = source.open()?;
    let tables = read(Input::new(&mut file, Some(&source.place)).at(&name)?, cx, &mut batch)?;

    let mut found = None;
    table::read_each(tables, |table| {
        let place = table.name.clone();
        if let Some((line, reason)) = table.faults.first() {
            return Err(table.error_at(*line, &**reason));
        }
        if found.replace(interpret(table, &mut batch.account)?).is_some() {
            let cause = "a second sheet holds such a table. Save each sheet as a file of its own";
            return Err(Error::new(place, cause));
        }
        Ok(())
    })?;
    Ok((found.ok_or("it is empty").at(name)?, batch))
}

fn read(input: Input, cx: ReadContext, batch: &mut Batch) -> Result<Vec<RawTable>> {
    let kind = match format::by_signature(&input.head, &paths::extension(cx.name)) {
        Some(Format::Compressed) => {
            return archive::decompress(input, cx, |input, cx| read(input, cx, batch));
        }
        Some(Format::Table(kind)) => kind,
        Some(Format::Unreadable(reason)) => return Err(Error::new(cx.name, reason)),
        Some(_) => return Err(Error::new(cx.name, "it is an archive. Unpack it first")),
        None => {
            let start = decode(&input.head, cx.encoding, &mut 0).to_lowercase();
            let is_trec = start.contains("judge=");
            let is_spaced = |line: &str| !line.contains([',', ';', '\t', '|']);
            if start.trim_start().starts_with(['{', '[']) {
                TableKind::Json
            } else if is_trec || lines(&start).all(is_spaced) {
                return Ok(vec![read_words(input, is_trec, cx, batch)?]);
            } else {
                TableKind::Delimited
            }
        }
    };
    table::read(kind, input, cx, batch)
}

/// Lines of words with space between them. TREC's are `file=a judge=spam class=ham score=0.31`.
fn read_words(input: Input, is_trec: bool, cx: ReadContext, batch: &mut Batch) -> Result<RawTable> {
    const TREC_KEYS: [&str; 4] = ["file", "judge", "class", "score"];
    let name = cx.name;
    let mut text = TextStream::new(None, input.stream(), cx.encoding);
    text.read_all().at(name)?;
    batch.account.format(if is_trec { "TREC results" } else { "plain text" });
    let mut table =
        RawTable::new(name, if is_trec { &["id", "label", "predicted", "score"] } else { &[] });
    for (content, line) in lines(&text.window).zip(1..).filter(|(line, _)| !line.starts_with('#')) {
        let cell = |(position, word): (usize, &str)| match word.split_once('=') {
            _ if !is_trec => Some(TableCell::new(position, word.trim_matches('"'))),
            Some((key, value)) => {
                let column = TREC_KEYS.iter().position(|known| key.eq_ignore_ascii_case(known))?;
                Some(TableCell::new(column, value))
            }
            None => (position == 0).then(|| TableCell::new(0, word)),
        };
        let cells = content.split_whitespace().enumerate().filter_map(cell).collect();
        table.push(TableRow { line, cells })?;
    }
    batch.undecodable.in_table(text.undecodable, name, table.cells())?;
    Ok(table)
}
