//! Parquet, with the label names that Hugging Face's `datasets` leaves in its metadata.

use std::sync::Arc;

use itertools::Itertools;
use parquet::basic::{ConvertedType, LogicalType};
use parquet::errors::ParquetError;
use parquet::file::metadata::{FileMetaData, ParquetMetaDataReader};
use parquet::file::reader::{Length, RowGroupReader};
use parquet::record::Field;
use parquet::schema::types::Type;
use serde_json::Value;
use spamlab_corpus::Date;

use super::grid::{RawTable, TableCell, TableRow};
use super::pages::RowGroup;
use crate::error::{At, quoted};
use crate::files::input::Input;
use crate::files::meter::Meter;
use crate::{Account, Error, ReadContext, Result};

pub(super) fn read(input: Input, cx: ReadContext, account: &mut Account) -> Result<RawTable> {
    account.format("Parquet");
    let name = cx.name;
    let file = Arc::new(input.into_seekable().at(name)?);
    let failed = |cause: ParquetError| match cause {
        ParquetError::External(cause) if cause.is::<Error>() => Error::new(name, cause.to_string()),
        cause => Error::damaged(name, cause),
    };
    let metadata = ParquetMetaDataReader::new().parse_and_finish(&*file).map_err(failed)?;
    let about = metadata.file_metadata();
    // The parquet crate panics on INTERVAL columns, which hold neither text nor labels.
    let (spans, columns): (Vec<_>, Vec<_>) =
        about.schema().get_fields().iter().cloned().partition(|column| holds_time_span(column));
    for column in spans {
        let column = quoted(column.name());
        account.guess(format!("column {column} left out, since it holds spans of time"));
    }
    let names = columns.iter().map(|column| column.name()).collect_vec();
    let projection = Type::group_type_builder(about.schema().name()).with_fields(columns.clone());
    let projection = projection.build().map_err(failed)?;
    let label_names = label_names(about, &names);
    if label_names.iter().any(|names| !names.is_empty()) {
        account.guess("label names from the Parquet metadata");
    }

    // Pages expand as they are decompressed, and again as a dictionary's values are repeated.
    let pages = Arc::new(Meter::for_size(file.len()));
    let own_values = Meter::for_size(file.len());
    let values = cx.meter.unwrap_or(&own_values);
    let mut table = RawTable::new(name, &names);
    let mut line = 0;
    for metadata in metadata.row_groups() {
        let group = RowGroup { file: file.clone(), metadata, meter: pages.clone() };
        for row in group.get_row_iter(Some(projection.clone())).map_err(failed)? {
            let fields = row.map_err(failed)?.into_columns().into_iter().enumerate();
            let cells = fields
                .filter_map(|(i, (_, field))| cell(i, &columns[i], field, &label_names[i]))
                .collect_vec();
            values.repeat(cells.iter().map(|cell| cell.text.len() as u64).sum()).at(name)?;
            line += 1;
            table.push_record(TableRow { line, cells })?;
        }
        (cx.progress)(metadata.num_rows().unsigned_abs());
    }
    Ok(table)
}

fn holds_time_span(column: &Type) -> bool {
    column.get_basic_info().converted_type() == ConvertedType::INTERVAL
        || column.is_group() && column.get_fields().iter().any(|inner| holds_time_span(inner))
}

/// In its usual spelling, as `123e4567-e89b-12d3-a456-426614174000`.
fn uuid(bytes: [u8; 16]) -> String {
    let digits = format!("{:032x}", u128::from_be_bytes(bytes));
    [&digits[..8], &digits[8..12], &digits[12..16], &digits[16..20], &digits[20..]].join("-")
}

/// For each column, the names that its numbers stand for, if any.
fn label_names(about: &FileMetaData, columns: &[&str]) -> Vec<Vec<String>> {
    let pair =
        about.key_value_metadata().into_iter().flatten().find(|pair| pair.key == "huggingface");
    let hub: Value =
        pair.and_then(|pair| serde_json::from_str(pair.value.as_ref()?).ok()).unwrap_or_default();
    let names =
        |column: &&str| serde_json::from_value(hub["info"]["features"][column]["names"].clone());
    columns.iter().map(|column| names(column).unwrap_or_default()).collect()
}

fn cell(column: usize, kind: &Type, field: Field, names: &[String]) -> Option<TableCell> {
    if let Field::Bytes(bytes) = &field
        && kind.get_basic_info().logical_type_ref() == Some(&LogicalType::Uuid)
    {
        return Some(TableCell::new(column, uuid(bytes.data().try_into().ok()?)));
    }
    Some(match json(field) {
        Value::Null => return None,
        Value::String(text) => TableCell::new(column, text),
        // Hugging Face writes -1 for a label that is withheld.
        Value::Number(number) if !names.is_empty() => {
            TableCell::new(column, names.get(usize::try_from(number.as_u64()?).ok()?)?)
        }
        other => TableCell { is_json: true, ..TableCell::new(column, other.to_string()) },
    })
}

fn json(field: Field) -> Value {
    let date =
        |seconds| Date::from_unix(seconds).map_or(Value::Null, |date| date.to_string().into());
    match field {
        Field::Null => Value::Null,
        Field::Str(text) => text.into(),
        Field::Bytes(bytes) => String::from_utf8_lossy(bytes.data()).into(),
        Field::Float(number) => number.into(),
        Field::Double(number) => number.into(),
        Field::Date(days) => date(i64::from(days) * 86_400),
        Field::TimestampMillis(count) => date(count.div_euclid(1_000)),
        Field::TimestampMicros(count) => date(count.div_euclid(1_000_000)),
        Field::Group(row) => {
            row.into_columns().into_iter().map(|(name, field)| (name, json(field))).collect()
        }
        Field::ListInternal(list) => list.elements().iter().cloned().map(json).collect(),
        other => {
            let text = other.to_string();
            serde_json::from_str(&text).unwrap_or(Value::String(text))
        }
    }
}
