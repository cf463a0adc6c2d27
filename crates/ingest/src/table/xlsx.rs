//! Excel workbooks, a cell at a time: calamine's ranges would allocate every cell up to the
//! furthest one.

use std::io::{self, Cursor};

use calamine::{CellErrorType, Data, Reader, SheetType, SheetVisible, Xlsx};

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
    account.format("xlsx");
    // calamine does not check for decompression bombs, so every part is metered first.
    let mut parts = zip::ZipArchive::new(Cursor::new(bytes)).damaged_at(name)?;
    for number in 0..parts.len() {
        let part = parts.by_index(number).damaged_at(name)?;
        io::copy(&mut expanding(part, meter), &mut io::sink()).at(name)?;
    }

    let mut book = Xlsx::new(Cursor::new(bytes)).damaged_at(name)?;
    let sheets = book.sheets_metadata().to_vec();
    let mut tables = Vec::new();
    for sheet in sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        let mut table = RawTable::new(&format!("{name}/{}", sheet.name), &[]);
        if sheet.visible != SheetVisible::Visible {
            account.ignore(table.name, "a hidden sheet");
            continue;
        }
        let mut cells = book.worksheet_cells_reader(&sheet.name).at(&table.name)?;
        let mut row = TableRow { line: 0, cells: Vec::new() };
        while let Some(cell) = cells.next_cell_with_formula().damaged_at(&table.name)? {
            let (line, column) = cell.pos;
            if line as usize + 1 != row.line || row.cells.len() > limits::COLUMNS {
                let next = TableRow { line: line as usize + 1, cells: Vec::new() };
                table.push(std::mem::replace(&mut row, next))?;
            }
            let text = match (cell.value.into(), cell.formula) {
                // A text that starts with `=` is saved as a formula, which has no sensible value.
                (Data::Empty | Data::Error(CellErrorType::Name), Some(formula)) => {
                    format!("={formula}")
                }
                (value, _) => text_of(value),
            };
            // One long shared string can be used by any number of cells.
            meter.repeat(text.len() as u64).at(name)?;
            row.cells.extend((!text.is_empty()).then(|| TableCell::new(column as usize, text)));
        }
        table.push(row)?;
        tables.push(table);
    }
    Ok(tables)
}

fn text_of(value: Data) -> String {
    match value {
        Data::String(text) => text,
        Data::DateTime(moment)
            if moment.is_datetime() && (1.0..2_958_466.0).contains(&moment.as_f64()) =>
        {
            let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
        }
        other => other.to_string(),
    }
}
