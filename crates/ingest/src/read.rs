//! Runs the stages over all the sources, and checks that the result is what the user meant.

use std::path::PathBuf;

use itertools::Itertools;
use spamlab_common::{Advice, advice};
use spamlab_corpus::figures::several;
use spamlab_corpus::{Label, Message};

use crate::batch::OriginKind;
use crate::{
    Account, Batch, Error, ReadContext, ReadSettings, Result, Source, Tags, ids, labels, marks,
    paths, sides, walk,
};

/// The messages that were kept, in a fixed order and with unique ids, and the account of the rest.
#[derive(Clone, Debug)]
pub struct Reading {
    /// In the order of the sources.
    pub messages: Vec<Message>,
    /// What was guessed and left out.
    pub account: Account,
}

/// Reads files, folders and archives. `progress` is told how many further messages were read.
pub fn read(
    sources: &[Source],
    options: &ReadSettings,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Reading> {
    let mut all = Batch::default();
    let names = distinct_names(sources);
    for (source, name) in sources.iter().zip(&names) {
        let cx = ReadContext {
            label: source.label.as_ref(),
            progress,
            ..ReadContext::new(name, options)?
        };
        check_given_label(source, name, &mut all.account)?;
        let mut batch = walk::read_source(source, &labelled_parts(source, sources), cx)?;
        labels::strays::remove(&mut batch);
        if options.tags == Tags::Removed {
            for message in batch.origins.iter_mut().flat_map(|origin| &mut origin.messages) {
                batch.tagged += usize::from(marks::remove_tags(message));
            }
        }
        labels::by_index::label(&mut batch, cx.label.is_some());
        if let Some(label) = cx.label {
            batch.origins.iter_mut().for_each(|origin| origin.set_label(label));
            labels::warn_of_other_folders(&mut batch, name, label);
            batch.gmail_labels.clear();
        }
        refuse_if_empty(&batch, source.path().display(), options)?;
        all.append(batch);
    }
    warn_of_overlap(sources, &mut all.account);
    finish(all, &names.join(", "), options)
}

/// Reads a file that is already in memory, such as standard input. `name` starts its ids.
pub fn read_bytes(name: &str, bytes: &[u8], options: &ReadSettings) -> Result<Reading> {
    read(&[Source::from_bytes(name, bytes.to_vec())], options, &|_| {})
}

/// Each source's last component, or its path as given where two would be called the same.
fn distinct_names(sources: &[Source]) -> Vec<String> {
    let short_name = |source: &Source| {
        if source.is_path() { source.place.name() } else { source.path().display().to_string() }
    };
    let uses = sources.iter().counts_by(short_name);
    let name = |source| match short_name(source) {
        name if uses[&name] == 1 => name,
        _ => paths::join("", &source.path().to_string_lossy()),
    };
    sources.iter().map(name).collect()
}

/// Catches `Junk.mbox=spam` and `ham=Junk.mbox`.
fn check_given_label(source: &Source, name: &str, account: &mut Account) -> Result<()> {
    let Some(label) = &source.label else { return Ok(()) };
    let meanings = (label.meaning(), Label::new(name).meaning());
    if source.is_path() && source.kind().is_none() && ["spam", "ham"].contains(&name) {
        let hint = advice!["If it is the label, put it first: ", Advice::labelled(name, "PATH")];
        return Err(Error::not_found(name, hint));
    }
    // A table's name says what it is for, as in `spam.csv`; its own labels are checked elsewhere.
    let is_mailbox = source.path().extension().is_none_or(|extension| extension == "mbox");
    if is_mailbox && matches!(meanings, (Some(given), Some(named)) if given != named) {
        account.warn(format!("{name} was given the label \"{label}\", though its name says the opposite. Check that the labels are not swapped"));
    }
    Ok(())
}

/// The paths inside `outer` that another source labels. They are read only as that source.
fn labelled_parts(outer: &Source, sources: &[Source]) -> Vec<PathBuf> {
    let Some(root) = outer.real_path().filter(|_| outer.place.is_folder()) else {
        return Vec::new();
    };
    let labelled =
        sources.iter().filter(|source| source.label.is_some()).filter_map(Source::real_path);
    let inside = labelled.filter(|path| *path != root);
    inside.filter_map(|path| Some(outer.path().join(path.strip_prefix(&root).ok()?))).collect()
}

fn warn_of_overlap(sources: &[Source], account: &mut Account) {
    let paths = sources.iter().filter_map(|source| Some((source.real_path()?, source)));
    // In this order a folder comes just before what it holds.
    for ((outer, _), (inner, source)) in
        paths.sorted_by_key(|(path, _)| path.clone()).tuple_windows()
    {
        if inner == outer || inner.starts_with(outer) && source.label.is_none() {
            let path = source.path().display();
            return account.warn(format!("{path} was read twice. Name it only once"));
        }
    }
}

fn refuse_if_empty(
    batch: &Batch,
    place: impl std::fmt::Display,
    options: &ReadSettings,
) -> Result<()> {
    let account = &batch.account;
    let cause = match (account.skipped.first(), account.ignored.first()) {
        _ if !batch.origins.is_empty() => return Ok(()),
        (Some(first), _) => format!(
            "no message could be read: {} skipped, the first at {} because {}",
            several(account.skipped.len(), "record"),
            first.place,
            first.reason
        ),
        // An empty inbox is not an error when classifying.
        (None, None) if options.labels_optional => return Ok(()),
        (None, Some(first)) => {
            format!("there are no messages in it ({}: {})", first.place, first.reason)
        }
        (None, None) => {
            "there are no messages in it. Check that it is the one you meant".to_owned()
        }
    };
    Err(Error::new(place, cause))
}

fn finish(mut batch: Batch, place: &str, options: &ReadSettings) -> Result<Reading> {
    labels::from_names(&mut batch, options.labels_optional);
    refuse_if_empty(&batch, place, options)?;
    ids::make_unique(&mut batch);
    batch.account.sides = sides::of(&batch);
    if !options.labels_optional {
        batch.undecodable.refuse_garbled_messages(batch.messages().count())?;
        labels::skip_unlabelled(&mut batch, place)?;
    }
    let has = |kind| batch.origins.iter().find(|origin| origin.kind == kind);
    if let (Some(table), Some(folder)) = (has(OriginKind::Table), has(OriginKind::Folder)) {
        batch.account.warn(format!(
            "both tables ({}) and single messages (in {}) were read. If they are the same \
             messages twice, name only one of the two",
            table.path, folder.path
        ));
    }
    let messages = batch.origins.drain(..).map(|origin| origin.messages).concat();
    let mut account = batch.close(messages.len());
    account.is_mailbox = messages.iter().any(|message| message.is_from_mailbox);
    account.count(&messages);
    Ok(Reading { messages, account })
}
