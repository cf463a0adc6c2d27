//! Sets another tool's predictions beside the test mail, and checks that they agree on its labels.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::zip;

use itertools::{Itertools, izip};
use spamlab_corpus::figures::count;
use spamlab_corpus::{Label, Message};
use spamlab_evaluator::Claim;
use spamlab_ingest::{Predicted, Predictions};

use super::keys;
use crate::Notes;

/// One claim for each of `test`, which is in the order of its input. What was assumed goes into `notes`.
pub(crate) fn join(
    predictions: &Predictions,
    test: &[Message],
    notes: &mut Notes,
) -> Result<Vec<Claim>, String> {
    let (rows, how) = keys::matched(predictions, test)?;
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
    notes.guess(format!("joined to the test mail by {how}"));
    let truths = test.iter().flat_map(|message| &message.label).collect_vec();
    let names = other_names(&rows, &truths, predictions.has_labels)?;
    names.iter().for_each(|(theirs, ours)| notes.guess(format!("{theirs} means {ours}")));
    let ours = |label: &Label| (*names.get(label).unwrap_or(&label)).clone();

    let each = || izip!(&rows, test, &truths);
    let mut differing =
        each().filter(|(row, _, truth)| predictions.has_labels && ours(&row.label) != ***truth);
    if let Some((row, message, truth)) = differing.next() {
        return Err(format!(
            "joined by {how}, {} of its {} true labels differ from the test mail's: {} is \"{truth}\" there and \"{}\" here. \
             Give the predictions for this test set, in its order or with its ids",
            count(differing.count() + 1),
            count(test.len()),
            message.id,
            row.label
        ));
    }
    let claims = each()
        .map(|(row, message, &truth)| Claim {
            id: Some(message.id.clone()),
            label: truth.clone(),
            predicted: ours(&row.predicted),
            score: row.score,
        })
        .collect_vec();
    match &predictions.doubt_if_perfect {
        Some(doubt) if claims.iter().all(|claim| claim.label == claim.predicted) => {
            Err(doubt.clone())
        }
        _ => Ok(claims),
    }
}

/// The test mail's name for each label, where the tool has others for them, such as 0 and 1.
fn other_names<'a>(
    rows: &[&'a Predicted],
    truths: &[&'a Label],
    has_labels: bool,
) -> Result<BTreeMap<&'a Label, &'a Label>, String> {
    let ours: BTreeSet<_> = truths.iter().copied().collect();
    let theirs: BTreeSet<_> = rows.iter().map(|row| &row.label).collect();
    if !ours.is_disjoint(&theirs) {
        return Ok(BTreeMap::new());
    }
    let names: BTreeMap<_, _> = if has_labels {
        rows.iter().map(|row| &row.label).zip(truths.iter().copied()).collect()
    } else {
        let both = positive_first(&theirs).zip(positive_first(&ours));
        both.into_iter().flat_map(|(theirs, ours)| zip(theirs, ours)).collect()
    };
    if names.values().unique().count() < theirs.len() {
        let [theirs, ours] = [theirs, ours].map(|labels| labels.iter().take(5).join(", "));
        return Err(format!(
            "its labels ({theirs}) do not match the test mail's ({ours}) one to one. Spell them alike, and check the order of the rows"
        ));
    }
    Ok(names)
}

fn positive_first<'a>(labels: &BTreeSet<&'a Label>) -> Option<[&'a Label; 2]> {
    let pair = labels.iter().copied().collect_array::<2>()?;
    let positive = Label::positive_among(&pair.map(Label::clone))?;
    Some([pair[positive], pair[1 - positive]])
}
