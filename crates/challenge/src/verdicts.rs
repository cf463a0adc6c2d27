//! Matches a team's rows with the sealed ids and the challenge's labels.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use spamlab_corpus::figures::several;
use spamlab_corpus::{Label, Meaning};

use crate::Key;

/// A team's label for each sealed id.
pub(crate) type Verdicts<'a> = BTreeMap<&'a str, &'a Label>;

/// The error says why there can be no grade. Anything assumed is added to `notes`.
pub(crate) fn verdicts<'a>(
    key: &'a Key,
    answers: &[(String, Label)],
    rows: &'a [(String, Label)],
    notes: &mut Vec<String>,
) -> Result<Verdicts<'a>, String> {
    let scored = || answers.iter().map(|(id, _)| &**id);
    let unscored = key
        .pairs
        .iter()
        .flat_map(|one| [&one.without, &one.with])
        .chain(key.probes.iter().map(|(id, _)| id));
    let sealed = HashSet::<&str>::from_iter(scored().chain(unscored.map(String::as_str)));
    let unknown_rows = Vec::from_iter(rows.iter().filter(|(id, _)| !sealed.contains(&**id)));
    if let Some((id, _)) = unknown_rows.first() {
        let advice = match key.summary.labels.contains(&Label::new(id)) {
            true => "Its columns have shifted: if the claim has a comma, write it with a point",
            false => "Use the id column of this challenge's sealed.csv",
        };
        return Err(format!(
            "it has {} with an id that is not in sealed.csv, such as \"{id}\". {advice}",
            several(unknown_rows.len(), "row")
        ));
    }
    let names = names(key, &rows.iter().map(|(_, label)| label).collect(), notes)?;
    let mut verdicts = Verdicts::new();
    for (id, said) in rows {
        if let Some(earlier) = verdicts.insert(id, names[said]).filter(|&one| one != names[said]) {
            return Err(format!(
                "the id {id} is there as \"{earlier}\" and as \"{}\". Predict each row once",
                names[said]
            ));
        }
    }
    if let Some(id) = scored().find(|id| !verdicts.contains_key(id)) {
        return Err(format!(
            "it has no prediction for {} of sealed.csv, such as {id}. Predict every row",
            several(sealed.len() - verdicts.len(), "id")
        ));
    }
    if let repeats @ 1.. = rows.len() - verdicts.len() {
        notes.push(format!("Left out {} with a repeated id.", several(repeats, "row")));
    }
    if let missing @ 1.. = sealed.len() - verdicts.len() {
        let rows = several(missing, "unscored row");
        notes.push(format!("No prediction for {rows}, which can cost points. Predict every row."));
    }
    Ok(verdicts)
}

/// The challenge's label for each of the team's, which may be 0 and 1, or junk for spam.
fn names<'a>(
    key: &'a Key,
    theirs: &BTreeSet<&'a Label>,
    notes: &mut Vec<String>,
) -> Result<BTreeMap<&'a Label, &'a Label>, String> {
    let ours = &key.summary.labels;
    let mut names = BTreeMap::new();
    for &said in theirs {
        if ours.contains(said) {
            names.insert(said, said);
            continue;
        }
        let meant = key.summary.positive.as_ref().zip(is_positive(said));
        let meant = meant.and_then(|(positive, is_positive)| {
            ours.iter().find(|&label| (label == positive) == is_positive)
        });
        let meant = meant.ok_or_else(|| unknown(said, ours))?;
        notes.push(format!("Read {said} as {meant}."));
        names.insert(said, meant);
    }
    Ok(names)
}

fn is_positive(said: &Label) -> Option<bool> {
    match said.as_str() {
        "1" | "true" | "yes" => Some(true),
        "0" | "-1" | "false" | "no" => Some(false),
        _ => Some(said.meaning()? == Meaning::Spam),
    }
}

fn unknown(said: &Label, ours: &[Label]) -> String {
    let ours = Vec::from_iter(ours.iter().take(10).map(Label::as_str)).join(", ");
    let advice = match said.as_str().replace(',', ".").parse::<f64>() {
        Ok(number) if number.fract() != 0.0 => "Hand in verdicts, not probabilities",
        _ => "Spell the labels as train.csv does",
    };
    format!("the prediction \"{said}\" is not one of the labels ({ours}). {advice}")
}
