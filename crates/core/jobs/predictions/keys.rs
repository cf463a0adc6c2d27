//! Finds the test message that each of another tool's predictions is about.

use std::collections::{HashMap, HashSet, VecDeque};

use itertools::Itertools;
use spamlab_corpus::figures::several;
use spamlab_corpus::{Column, Message};
use spamlab_ingest::{Predicted, Predictions, plain_id};

use super::order;

/// What reading calls a first column without a name.
const INDEX: &str = "column 1";

/// A row for each test message.
type Rows<'a> = Vec<&'a Predicted>;

/// The rows in the order of the test mail, and what they were joined by.
type Joined<'a> = (Rows<'a>, &'a str);

/// The values of a column in both files.
struct JoinColumn<'a> {
    name: &'a str,
    of_rows: Vec<String>,
    of_test: Vec<String>,
}

pub(super) fn matched<'a>(
    predictions: &'a Predictions,
    test: &'a [Message],
) -> Result<Joined<'a>, String> {
    let all = &predictions.rows;
    let shared = shared_columns(predictions, test);
    if let Some((rows, name)) = shared.iter().find_map(|key| key.unique_join(all, test)) {
        return Ok((rows, if name == INDEX { "index" } else { name }));
    }
    let joined = by_id(all, test)?
        .or_else(|| by_text(all, test))
        .or_else(|| by_ids_in_other_column(predictions, test));
    if let Some(joined) = joined {
        return Ok(joined);
    }
    if let Some(joined) = by_renamed_id(all, test)? {
        return Ok(joined);
    }
    let rows = by_row(predictions, test)?;
    let differing =
        shared.iter().find(|key| !key.of_rows.iter().all_equal() && key.of_rows != key.of_test);
    match differing.map(|key| key.name).or_else(|| order::column_in_other_order(predictions, test))
    {
        Some(name) => Err(format!(
            "its column \"{name}\" shows that its rows are not in the test mail's order, but does not pair them. \
             Give the predictions for this test set, with one id for each message"
        )),
        None => Ok((rows, "row")),
    }
}

/// The name and the values of each column that may tell the rows apart.
fn other_columns(predictions: &Predictions) -> impl Iterator<Item = (&str, Vec<String>)> {
    predictions.other_columns.iter().enumerate().map(|(position, name)| {
        (name.as_str(), predictions.rows.iter().map(|row| plain(&row.others[position])).collect())
    })
}

fn shared_columns<'a>(predictions: &'a Predictions, test: &[Message]) -> Vec<JoinColumn<'a>> {
    let key = |(name, of_rows): (&'a str, Vec<String>)| {
        // pandas numbers a new table's rows afresh, so such an index is not the test mail's.
        if matches!(name, "" | "index" | "Unnamed: 0") && is_numbering(&of_rows) {
            return None;
        }
        let name = if name.is_empty() { INDEX } else { name };
        Some(JoinColumn { name, of_rows, of_test: column(test, name)? })
    };
    other_columns(predictions).filter_map(key).collect()
}

/// `None` unless every message has a value there. Case and punctuation in the name do not count.
fn column(test: &[Message], name: &str) -> Option<Vec<String>> {
    let letters = |name: &str| name.to_lowercase().matches(char::is_alphanumeric).join("");
    let found =
        test.first()?.columns.iter().find(|column| letters(&column.name) == letters(name))?;
    test.iter().map(|message| message.column(&found.name).map(plain)).collect()
}

fn plain(value: &str) -> String {
    plain_id(&value.split_whitespace().collect::<String>())
}

impl<'a> JoinColumn<'a> {
    fn unique_join(&self, rows: &'a [Predicted], test: &[Message]) -> Option<Joined<'a>> {
        let is_unique = self.of_test.iter().all_unique();
        // An oversampled table repeats its index along with the message.
        (is_unique || self.name == INDEX).then(|| self.join(rows, test))?
    }

    /// `None` unless the rows and the messages have the same values equally often.
    fn join(&self, rows: &'a [Predicted], test: &[Message]) -> Option<Joined<'a>> {
        let mut waiting: HashMap<_, VecDeque<_>> = HashMap::new();
        for (value, row) in self.of_rows.iter().zip(rows) {
            waiting.entry(value).or_default().push_back(row);
        }
        let mut joined = Vec::new();
        for (value, message) in self.of_test.iter().zip(test) {
            let alike = waiting.get_mut(value)?;
            // One text may be there under two labels.
            let same_label =
                alike.iter().position(|row| Some(&row.label) == message.label.as_ref());
            joined.push(alike.remove(same_label.unwrap_or(0))?);
        }
        (joined.len() == rows.len()).then_some((joined, self.name))
    }
}

/// `None` if no id is a test message's.
fn by_id<'a>(rows: &'a [Predicted], test: &[Message]) -> Result<Option<Joined<'a>>, String> {
    let ids: HashSet<_> = test.iter().map(|message| plain_id(&message.id)).collect();
    let with_ids = || rows.iter().filter_map(|row| Some((plain_id(row.id.as_ref()?), row)));
    if !with_ids().any(|(id, _)| ids.contains(&id)) {
        return Ok(None);
    }
    let mut by_id = HashMap::new();
    for (id, row) in with_ids() {
        if !ids.contains(&id) {
            return Err(format!(
                "the id \"{id}\" is not in the test mail. Give the test set that was predicted"
            ));
        } else if by_id.insert(id.clone(), row).is_some() {
            return Err(format!("the id \"{id}\" is there twice. Predict each message once"));
        }
    }
    let find = |message: &Message| {
        by_id.get(&plain_id(&message.id)).copied().ok_or_else(|| {
            let missing = several(test.len() - by_id.len(), "test message");
            format!("it has no prediction for {missing}, such as {}. Predict every one", message.id)
        })
    };
    Ok(Some((test.iter().map(find).try_collect()?, "id")))
}

fn by_text<'a>(rows: &'a [Predicted], test: &[Message]) -> Option<Joined<'a>> {
    let of_rows = rows.iter().map(|row| row.text.as_deref().map(plain)).collect::<Option<_>>()?;
    let of_test = test.iter().map(|message| plain(&message.text)).collect();
    JoinColumn { name: "text", of_rows, of_test }.join(rows, test)
}

/// Where a column of any name, such as pandas' index, holds the test mail's ids.
fn by_ids_in_other_column<'a>(
    predictions: &'a Predictions,
    test: &[Message],
) -> Option<Joined<'a>> {
    let ids = test.iter().map(|message| plain(&message.id)).collect_vec();
    let mut columns = other_columns(predictions).filter(|(_, values)| !is_numbering(values));
    columns.find_map(|(name, of_rows)| {
        let name = if name.is_empty() { "index" } else { name };
        JoinColumn { name, of_rows, of_test: ids.clone() }.unique_join(&predictions.rows, test)
    })
}

/// Where the ids are the values of a column that the test mail has under another name.
fn by_renamed_id<'a>(
    rows: &'a [Predicted],
    test: &'a [Message],
) -> Result<Option<Joined<'a>>, String> {
    let Some(ids) = ids(rows) else { return Ok(None) };
    let keys = test[0].columns.iter().filter_map(|Column { name, .. }| {
        Some(JoinColumn { name, of_rows: ids.clone(), of_test: column(test, name)? })
    });
    let mut joins = keys.filter_map(|key| Some((key.unique_join(rows, test)?, key)));
    let Some((joined, key)) = joins.next() else { return Ok(None) };
    let has_rival = joins.any(|(_, other)| other.of_test != key.of_test);
    if has_rival || is_numbering(&ids) && key.of_test != ids {
        return Err(format!(
            "its ids could be the test mail's column \"{}\", or count something else. Call that column the same in both files",
            key.name
        ));
    }
    Ok(Some(joined))
}

fn by_row<'a>(predictions: &'a Predictions, test: &[Message]) -> Result<Rows<'a>, String> {
    let rows = &predictions.rows;
    if rows.len() != test.len() {
        return Err(format!(
            "it has {} for {}, and no ids in common with them. Give one for each, in the same order, or give both files ids",
            several(rows.len(), "prediction"),
            several(test.len(), "test message")
        ));
    }
    // Ids that repeat were made unique as FILE#ID#NUMBER.
    let is_foreign = |(row, message): (&Predicted, &Message)| {
        row.id.as_ref().is_some_and(|id| {
            !format!("{}#", message.id).contains(&format!("#{id}#"))
                && !message.columns.iter().any(|column| column.value == *id)
        })
    };
    let has_own_ids = |message: &Message| !message.id.contains(':');
    let only_count =
        ids(rows).is_some_and(|ids| is_numbering(&ids)) && !test.iter().any(has_own_ids);
    if !predictions.has_labels && !only_count && rows.iter().zip(test).any(is_foreign) {
        return Err(format!(
            "its ids are not the test mail's, such as {}. Use those, or remove the column to join by row",
            test[0].id
        ));
    }
    Ok(rows.iter().collect())
}

fn ids(rows: &[Predicted]) -> Option<Vec<String>> {
    rows.iter().map(|row| row.id.as_deref().map(plain)).collect()
}

/// Whether they only count the rows, from 0 or from 1.
fn is_numbering(values: &[String]) -> bool {
    let counts_from = |start: usize| {
        values.iter().zip(start..).all(|(value, number)| *value == number.to_string())
    };
    counts_from(0) || counts_from(1)
}
