//! Which file is whose, and which claim.

use std::borrow::Cow;
use std::collections::HashSet;

use itertools::Itertools;
use spamlab_corpus::Label;
use spamlab_ingest::{Claims, Kind, Source, without_extensions};

/// A file's name without its extensions, and without the `(2)` that a browser adds to a download
/// whose name is taken.
pub fn name_as_sent(file_name: &str) -> &str {
    let stem = without_extensions(file_name);
    let numbered = stem.strip_suffix(')').and_then(|start| start.rsplit_once('('));
    match numbered {
        Some((name, number)) if !name.trim().is_empty() && number.parse::<u8>().is_ok() => {
            name.trim_end()
        }
        _ => stem,
    }
}

/// Each file once, with its team's name. Where two would share a name, each goes by its path.
pub(super) fn named(
    given: impl Iterator<Item = Source>,
    claims: Option<&Source>,
) -> Vec<(String, Source)> {
    let real = |file: &Source| file.real_path().unwrap_or_else(|| file.path().to_owned());
    // A pattern such as *.csv also matches the list of claims.
    let mut taken: HashSet<_> = claims.map(real).into_iter().collect();
    let mut files = given.flat_map(files_in).collect_vec();
    // Opening a pipe would wait for ever.
    files.retain(|file| file.kind() != Some(Kind::Special) && taken.insert(real(file)));
    let names = files.iter().map(|file| file_name(file).into_owned()).collect_vec();
    let name = |(file, own): (Source, &String)| {
        let if_unique = |shortened: fn(&str) -> &str| {
            let sharers = names.iter().filter(|other| is_same(shortened(own), shortened(other)));
            (sharers.count() == 1).then(|| shortened(own).to_owned())
        };
        let name = if_unique(name_as_sent).or_else(|| if_unique(without_extensions));
        (name.unwrap_or_else(|| file.to_string()), file)
    };
    files.into_iter().zip(&names).map(name).collect()
}

/// A warning for each team whose name is another's with a download's number.
pub(super) fn repeated_downloads(teams: &[(String, Source)]) -> Vec<String> {
    let warning = |(name, _): &(String, Source)| {
        let is_first = |other: &&String| *other != name && is_same(other, name_as_sent(name));
        let first = teams.iter().map(|(other, _)| other).find(is_first)?;
        Some(format!(
            "\"{name}\" and \"{first}\" were graded as two teams. If they are one, grade again without its older file."
        ))
    };
    teams.iter().filter_map(warning).collect()
}

/// A folder's files, but for hidden ones and a spreadsheet's locks. Any other source stays, so that
/// reading it says what is wrong.
fn files_in(source: Source) -> Vec<Source> {
    let mut files = source.entries();
    files.retain(|file| ![".", "~$"].iter().any(|start| file_name(file).starts_with(start)));
    if files.is_empty() { vec![source] } else { files }
}

fn file_name(file: &Source) -> Cow<'_, str> {
    file.path().file_name().unwrap_or(file.path().as_os_str()).to_string_lossy()
}

/// `Red Pandas` is `red-pandas`, and an accent is the same whether it is one character or two.
pub(super) fn is_same(one: &str, other: &str) -> bool {
    let key = |name: &str| Label::new(name).as_str().replace([' ', '-', '_'], "");
    key(one) == key(other)
}

pub(super) fn claim_of(team: &str, claims: &Claims) -> Result<Option<f64>, String> {
    let mut first = None;
    for (name, claim) in claims.iter().filter(|(name, _)| is_same(name, team)) {
        let claim = claim.clone()?;
        if *first.get_or_insert(claim) != claim {
            return Err(format!("the list of claims has two for \"{name}\". Keep one"));
        }
    }
    Ok(first)
}
