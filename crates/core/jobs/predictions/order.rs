//! Signs that predictions without a key are not in the order of the test mail.

use itertools::Itertools;
use spamlab_corpus::Message;
use spamlab_ingest::Predictions;

/// Each is looked for in all the test mail.
const ROWS_TRIED: usize = 50;
/// A shorter cell, such as "spam" or "0.5", is found in many texts by chance.
const SHORTEST_QUOTE: usize = 8;

/// The name of a column that shows another order, if there is one.
pub(super) fn column_in_other_order<'a>(
    predictions: &'a Predictions,
    test: &[Message],
) -> Option<&'a str> {
    let rows = &predictions.rows;
    let texts = rows.iter().filter_map(|row| row.text.as_deref()).collect_vec();
    if texts.len() == rows.len() && quotes_other_rows(&texts, test) {
        return Some("text");
    }
    predictions.other_columns.iter().enumerate().find_map(|(position, name)| {
        let cells = rows.iter().map(|row| row.others[position].as_str()).collect_vec();
        let is_misplaced = quotes_other_rows(&cells, test)
            // True labels that agree row by row show the order by themselves.
            || !predictions.has_labels && is_shuffled_numbering(&cells);
        is_misplaced.then_some(if name.is_empty() { "index" } else { name.as_str() })
    })
}

/// Whether most cells are the sender, subject or body of another message than their own row's.
fn quotes_other_rows(cells: &[&str], test: &[Message]) -> bool {
    let quotes = |cell: &str, message: &Message| {
        message.text.contains(cell)
            || message.sender.as_ref().is_some_and(|sender| cell.to_lowercase().contains(sender))
    };
    let tried = cells.iter().zip(test).step_by(cells.len().div_ceil(ROWS_TRIED).max(1));
    let tried = tried.filter(|(cell, _)| cell.len() >= SHORTEST_QUOTE && **cell != cells[0]);
    let misplaced = tried.clone().filter(|(cell, message)| {
        !quotes(cell, message) && test.iter().any(|other| quotes(cell, other))
    });
    misplaced.count() * 2 > tried.count()
}

/// Whether they are the rows' numbers, from 0 or from 1, but out of order.
fn is_shuffled_numbering(cells: &[&str]) -> bool {
    let Ok(numbers) = cells.iter().map(|cell| cell.parse()).collect::<Result<Vec<usize>, _>>()
    else {
        return false;
    };
    let counts_from = |start| numbers.iter().copied().sorted().eq(start..start + numbers.len());
    !numbers.is_sorted() && (counts_from(0) || counts_from(1))
}
