//! Sets another tool's predictions beside the test mail, and checks that they agree on its labels.

use std::collections::{BTreeMap, BTreeSet};

use spamlab_corpus::figures::count;
use spamlab_corpus::{Label, Message};
use spamlab_evaluator::Claim;
use spamlab_ingest::{Predicted, Predictions};

use super::keys;
use crate::Notes;

/// One claim for each of `test`, which is in the order of its input. What was assumed goes into `notes`.
pub(crate) fn join(
    predictions: &Predictions,
    test: &[&Message],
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
    let claims = Vec::from_iter(each().map(claim));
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
