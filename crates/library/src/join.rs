//! Finds the test message that each of another tool's predictions is about.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};

use spamlab_corpus::figures::{count, several};
use spamlab_corpus::{Label, Message};
use spamlab_evaluator::Claim;
use spamlab_ingest::{Predicted, Predictions};

use crate::Notes;

/// What reading calls a first column without a name.
const INDEX: &str = "column 1";

/// One claim for each of `test`, which is in the order of its input. `notes` hear what was assumed.
pub(crate) fn join(
    predictions: &Predictions,
    test: &[&Message],
    notes: &mut Notes,
) -> Result<Vec<Claim>, String> {
    let all = &predictions.rows;
    let (rows, how) = if let Some(rows) = by_id(all, test)? {
        (rows, "id")
    } else if let Some(rows) =
        by_key(all, test, |row| row.text.as_deref(), |message| Some(&message.text))
    {
        (rows, "text")
    } else if !is_numbering(all.iter().map(|row| &row.index))
        && let Some(rows) =
            by_key(all, test, |row| row.index.as_deref(), |message| message.column(INDEX))
    {
        (rows, "index")
    } else {
        (by_row(predictions, test)?, "row")
    };
    let runs = test.chunk_by(|a, b| a.label == b.label).count();
    if how == "row" && (!predictions.has_labels || runs * 20 <= test.len()) {
        let reason = if predictions.has_labels {
            "the test mail is sorted by label"
        } else {
            "they have no true labels"
        };
        notes.warnings.push(format!(
            "The predictions were joined by row, and {reason}, so nothing shows that they are in its order. To be sure, give both files ids."
        ).into());
    }
    let guesses = &mut notes.readings[0].guesses;
    guesses.push(format!("joined to the test mail by {how}"));
    let truths: Vec<&Label> = test.iter().filter_map(|message| message.label.as_ref()).collect();
    let names = other_names(&rows, &truths, predictions.has_labels)?;
    guesses.extend(names.iter().map(|(theirs, ours)| format!("{theirs} means {ours}")));
    let ours = |label: &Label| (*names.get(label).unwrap_or(&label)).clone();

    let each = || rows.iter().zip(test).zip(&truths);
    let mut differing =
        each().filter(|((row, _), truth)| predictions.has_labels && ours(&row.label) != ***truth);
    if let Some(((row, message), truth)) = differing.next() {
        return Err(format!(
            "joined by {how}, {} of its {} true labels differ from the test mail's: {} is \"{truth}\" there and \"{}\" here. \
             Give the predictions for this test set, in its order or with its ids",
            count(differing.count() + 1),
            count(test.len()),
            message.id,
            row.label
        ));
    }
    let claim = |((row, message), truth): ((&&Predicted, &&Message), &&Label)| Claim {
        id: Some(message.id.clone()),
        label: (*truth).clone(),
        predicted: ours(&row.predicted),
        score: row.score,
    };
    Ok(each().map(claim).collect())
}

/// `None` if no id is a test message's.
fn by_id<'a>(
    rows: &'a [Predicted],
    test: &[&Message],
) -> Result<Option<Vec<&'a Predicted>>, String> {
    let ids: HashSet<&str> = test.iter().map(|message| &*message.id).collect();
    let with_ids = || rows.iter().filter_map(|row| Some((row.id.as_deref()?, row)));
    if !with_ids().any(|(id, _)| ids.contains(id)) {
        return Ok(None);
    }
    let mut by_id = HashMap::new();
    for (id, row) in with_ids() {
        if !ids.contains(id) {
            return Err(format!(
                "the id \"{id}\" is not in the test mail. Give the test set that was predicted"
            ));
        } else if by_id.insert(id, row).is_some() {
            return Err(format!("the id \"{id}\" is there twice. Predict each message once"));
        }
    }
    let find = |message: &&Message| {
        by_id.get(&*message.id).copied().ok_or_else(|| {
            let missing = several(test.len() - by_id.len(), "test message");
            format!("it has no prediction for {missing}, such as {}. Predict every one", message.id)
        })
    };
    test.iter().map(find).collect::<Result<_, _>>().map(Some)
}

/// `None` unless the rows and the messages have the same keys, white space apart, equally often.
fn by_key<'a>(
    rows: &'a [Predicted],
    test: &[&Message],
    of_row: fn(&Predicted) -> Option<&str>,
    of_message: fn(&Message) -> Option<&str>,
) -> Option<Vec<&'a Predicted>> {
    let key = |text: &str| String::from_iter(text.split_whitespace());
    let mut waiting: HashMap<String, VecDeque<&Predicted>> = HashMap::new();
    for row in rows {
        waiting.entry(key(of_row(row)?)).or_default().push_back(row);
    }
    let take = |message: &&Message| {
        let alike = waiting.get_mut(&key(of_message(message)?))?;
        // One text may be there under two labels.
        alike.remove(
            alike.iter().position(|row| Some(&row.label) == message.label.as_ref()).unwrap_or(0),
        )
    };
    test.iter().map(take).collect::<Option<Vec<_>>>().filter(|found| found.len() == rows.len())
}

/// Whether they only count the rows, from 0 or from 1.
fn is_numbering<'a>(cells: impl Iterator<Item = &'a Option<String>> + Clone) -> bool {
    let counts_from = |start: usize| {
        cells.clone().zip(start..).all(|(cell, number)| *cell == Some(number.to_string()))
    };
    counts_from(0) || counts_from(1)
}

fn by_row<'a>(
    predictions: &'a Predictions,
    test: &[&Message],
) -> Result<Vec<&'a Predicted>, String> {
    let rows = &predictions.rows;
    if rows.len() != test.len() {
        return Err(format!(
            "it has {} for {}, and no ids in common with them. Give one for each, in the same order, or give both files ids",
            several(rows.len(), "prediction"),
            several(test.len(), "test message")
        ));
    }
    // Ids that repeat were made unique as FILE#ID#NUMBER.
    let is_foreign = |(row, message): (&Predicted, &&Message)| {
        row.id.as_ref().is_some_and(|id| !format!("{}#", message.id).contains(&format!("#{id}#")))
    };
    let has_own_ids = |message: &&Message| !message.id.contains(':');
    let only_count = is_numbering(rows.iter().map(|row| &row.id)) && !test.iter().any(has_own_ids);
    if !predictions.has_labels && !only_count && rows.iter().zip(test).any(is_foreign) {
        return Err(format!(
            "its ids are not the test mail's, such as {}. Use those, or remove the column to join by row",
            test[0].id
        ));
    }
    Ok(rows.iter().collect())
}

/// The test mail's name for each label, where the tool has others for them, such as 0 and 1.
fn other_names<'a>(
    rows: &[&'a Predicted],
    truths: &[&'a Label],
    has_labels: bool,
) -> Result<BTreeMap<&'a Label, &'a Label>, String> {
    let ours: BTreeSet<&Label> = truths.iter().copied().collect();
    let theirs: BTreeSet<&Label> = rows.iter().map(|row| &row.label).collect();
    if !ours.is_disjoint(&theirs) {
        return Ok(BTreeMap::new());
    }
    let names: BTreeMap<_, _> = if has_labels {
        rows.iter().map(|row| &row.label).zip(truths.iter().copied()).collect()
    } else {
        positive_first(&theirs)
            .into_iter()
            .zip(positive_first(&ours))
            .flat_map(|(a, b)| a.into_iter().zip(b))
            .collect()
    };
    if names.values().collect::<BTreeSet<_>>().len() < theirs.len() {
        let [theirs, ours] = [theirs, ours]
            .map(|all| Vec::from_iter(all.iter().take(5).map(|label| label.as_str())).join(", "));
        return Err(format!(
            "its labels ({theirs}) do not match the test mail's ({ours}) one to one. Spell them alike, and check the order of the rows"
        ));
    }
    Ok(names)
}

fn positive_first<'a>(labels: &BTreeSet<&'a Label>) -> Option<[&'a Label; 2]> {
    let pair: [&Label; 2] = Vec::from_iter(labels.iter().copied()).try_into().ok()?;
    let positive = Label::positive_among(&pair.map(Label::clone))?;
    Some([pair[positive], pair[1 - positive]])
}
