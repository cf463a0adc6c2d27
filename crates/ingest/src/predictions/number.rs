//! A score as people and spreadsheets write it.

#[derive(Clone, Copy)]
pub(super) enum Comma {
    Decimal,
    Thousands,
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
