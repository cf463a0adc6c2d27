//! Signs that predictions without a key are not in the order of the test mail.

use spamlab_corpus::Message;
use spamlab_ingest::Predictions;

/// Each is looked for in all the test mail.
const ROWS_TRIED: usize = 50;
/// A shorter cell, such as "spam" or "0.5", is found in many texts by chance.
const SHORTEST_QUOTE: usize = 8;

/// The name of a column that shows another order, if there is one.
pub(super) fn column_in_other_order<'a>(
    predictions: &'a Predictions,
    test: &[&Message],
) -> Option<&'a str> {
    let rows = &predictions.rows;
    let texts = Vec::from_iter(rows.iter().filter_map(|row| row.text.as_deref()));
    if texts.len() == rows.len() && quotes_other_rows(&texts, test) {
        return Some("text");
    }
    predictions.other_columns.iter().enumerate().find_map(|(position, name)| {
        let cells = Vec::from_iter(rows.iter().map(|row| row.others[position].as_str()));
        let is_misplaced = quotes_other_rows(&cells, test)
            // True labels that agree row by row show the order by themselves.
            || !predictions.has_labels && is_shuffled_numbering(&cells);
        is_misplaced.then_some(if name.is_empty() { "index" } else { name.as_str() })
    })
}

/// Whether most cells are the sender, subject or body of another message than their own row's.
fn quotes_other_rows(cells: &[&str], test: &[&Message]) -> bool {
    let quotes = |cell: &str, message: &Message| {
        message.text.contains(cell)
            || message.sender.as_ref().is_some_and(|sender| cell.to_lowercase().contains(sender))
    };
    let tried = cells.iter().zip(test).step_by(cells.len().div_ceil(ROWS_TRIED).max(1));
    let tried = Vec::from_iter(
        tried.filter(|(cell, _)| cell.len() >= SHORTEST_QUOTE && **cell != cells[0]),
    );
    let misplaced = tried
        .iter()
        .filter(|(cell, own)| !quotes(cell, own) && test.iter().any(|other| quotes(cell, other)));
    misplaced.count() * 2 > tried.len()
}

/// Whether they are the rows' numbers, from 0 or from 1, but out of order.
fn is_shuffled_numbering(cells: &[&str]) -> bool {
    let Ok(mut numbers) = Result::<Vec<usize>, _>::from_iter(cells.iter().map(|cell| cell.parse()))
    else {
        return false;
    };
    let was_sorted = numbers.is_sorted();
    numbers.sort_unstable();
    !was_sorted && numbers[0] <= 1 && numbers.windows(2).all(|pair| pair[0] + 1 == pair[1])
}
