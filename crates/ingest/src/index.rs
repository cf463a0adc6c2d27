//! An index of `label path` lines, such as TREC's `spam ../data/inmail.1`.

use std::io::{self, Read};
use std::path::Path;

use spamlab_corpus::Label;

use crate::batch::{IndexLine, LabelIndex};
use crate::decode::{decode, filled_lines, lines};
use crate::error::{At, quoted};
use crate::files::place::FilePlace;
use crate::{Batch, ReadContext, Result, limits, mail, paths};

fn label_and_path(line: &str) -> Option<(&str, &str)> {
    line.trim().split_once([' ', '\t']).map(|(label, path)| (label, path.trim()))
}

/// Whether the first lines of `text` are each a word and a path.
pub(crate) fn is_index(text: &str) -> bool {
    let is_entry = |line| {
        label_and_path(line).is_some_and(|(label, path)| {
            let is_path = path.contains(['/', '\\']) || path.trim_end_matches('.').contains('.');
            label.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-')
                && is_path
                && !path.contains("://")
                && !path.contains([' ', '\t'])
        })
    };
    let first: Vec<&str> = filled_lines(text).take(5).collect();
    first.len() >= 2 && first.into_iter().all(is_entry)
}

pub(crate) fn read(bytes: &[u8], cx: ReadContext, batch: &mut Batch) -> Result<()> {
    let name = cx.name;
    let mut index = LabelIndex { name: name.to_owned(), lines: Vec::new() };
    for (line, number) in lines(&decode(bytes, cx.encoding, &mut 0)).zip(1..) {
        limits::check_count("lines", number, limits::RECORDS).at(name)?;
        let place = format!("{name}:{number}");
        if let Some((label, path)) = label_and_path(line) {
            index.lines.push(IndexLine { place, label: Label::new(label), path: path.into() });
        } else if !line.trim().is_empty() {
            batch.account.skip(place, "it is not a label and a path");
        }
    }
    batch.indexes.push(index);
    Ok(())
}

/// Reads the files that the index at `place` lists.
pub(crate) fn follow(
    index: LabelIndex,
    place: &FilePlace,
    cx: ReadContext,
    batch: &mut Batch,
) -> Result<()> {
    batch.account.guess(format!("labels from the index {}", quoted(cx.name)));
    let folder = place.path.parent().unwrap_or(Path::new(""));
    let folder_name = place.at(folder.join(".")).name();
    batch.read_each(&index.lines, |line, batch| {
        match read_listed(&place.at(folder.join(line.path.replace('\\', "/")))) {
            Ok(bytes) => {
                let name = paths::join(&folder_name, &line.path);
                mail::read_file(&bytes, Some(&line.label), cx.member(&name), batch);
            }
            Err(cause) => batch
                .account
                .skip(&line.place, format!("{} cannot be read: {cause}", quoted(&line.path))),
        }
        Ok(())
    })
}

fn read_listed(file: &FilePlace) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for ever.
    let size = file.size().ok_or_else(|| io::Error::other("there is no such regular file"))?;
    if size > limits::MESSAGE_BYTES as u64 {
        return Err(io::Error::other(limits::too_large("it", limits::MESSAGE_BYTES)));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    file.open()?.take(size).read_to_end(&mut bytes)?;
    Ok(bytes)
}
