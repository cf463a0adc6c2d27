//! A score as people and spreadsheets write it.

use crate::table::RawTable;

#[derive(Clone, Copy)]
pub(super) enum Comma {
    Decimal,
    Thousands,
}

impl Comma {
    /// Beside a decimal point in another row, the comma in "1,234" can only mark thousands.
    pub(super) fn in_column(table: &RawTable, column: usize) -> Comma {
        let has_points = table.values(column).any(|cell| cell.contains('.'));
        if has_points { Comma::Thousands } else { Comma::Decimal }
    }
}

/// `None` unless every row has a number there.
pub(super) fn column(table: &RawTable, column: usize) -> Option<Vec<f64>> {
    let comma = Comma::in_column(table, column);
    table.rows.iter().map(|row| number(row.get(column), comma)).collect()
}

/// By the first number, and then by the second.
pub(super) fn compare_pairs(a: &[f64; 2], b: &[f64; 2]) -> std::cmp::Ordering {
    a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1]))
}

/// pandas writes 123 as `123.0` once a column has a gap in it, and NumPy as `1.23e+02`.
pub fn plain_id(cell: &str) -> String {
    let is_whole =
        |number: &f64| number.fract() == 0.0 && number.abs() < 1e15 && cell.contains('.');
    cell.parse().ok().filter(is_whole).map_or_else(|| cell.to_owned(), |number| number.to_string())
}

/// Also reads a percentage and a typographic minus.
pub(super) fn number(cell: &str, comma: Comma) -> Option<f64> {
    let (digits, unit) = cell.strip_suffix('%').map_or((cell, 1.0), |digits| (digits, 100.0));
    let digits = digits.trim().replace('\u{2212}', "-");
    let is_group = |group: &str| group.split('.').next().is_some_and(|whole| whole.len() == 3);
    let digits = match comma {
        Comma::Decimal => digits.replace(',', "."),
        Comma::Thousands if digits.split(',').skip(1).all(is_group) => digits.replace(',', ""),
        Comma::Thousands => return None,
    };
    digits.parse::<f64>().ok().filter(|number| !number.is_nan()).map(|number| number / unit)
}
