use std::collections::{HashMap, HashSet};

use spamlab_corpus::figures::several;
use spamlab_corpus::{Label, Message};

use crate::batch::{Batch, HomeKind};
use crate::error::At;
use crate::file::{self, Entry, Input};
use crate::options::Context;
use crate::{Account, Error, Options, Source, folder, index, layout, paths};

/// The messages that were kept, in a fixed order and with unique ids, and the account of the rest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    pub messages: Vec<Message>,
    pub account: Account,
}

/// Reads files, folders and archives. `progress` is told how many further messages were read.
pub fn read(
    sources: &[Source],
    options: &Options,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Reading, Error> {
    let mut all = Batch::default();
    let names = distinct_names(sources);
    for (source, name) in sources.iter().zip(&names) {
        let cx = Context { label: source.label.as_ref(), progress, ..Context::new(options)? };
        let (path, mut batch) = (source.path(), Batch::default());
        question_label(source, name, &mut batch.account)?;
        if let Some((format, messages)) = &source.in_memory {
            batch.account.format(format);
            batch.add_messages(messages.clone());
            batch.settle(name, HomeKind::Table);
        } else if path.is_dir() {
            folder::read(path, name, cx, &mut batch)?;
            index::label_messages(cx, &mut batch);
        } else {
            file::read_path(path, Entry::alone(name), cx, &mut batch)?;
            index::follow(path, name, cx, &mut batch)?;
        }
        if let Some(label) = cx.label {
            batch.messages.iter_mut().for_each(|message| message.label = Some(label.clone()));
        }
        refuse_if_empty(&batch, path.display(), options)?;
        all.append(batch);
    }
    warn_of_overlap(sources, &mut all.account);
    finish(all, &names.join(", "), options)
}

/// Reads a file that is already in memory, such as standard input. `name` starts its ids.
pub fn read_bytes(name: &str, mut bytes: &[u8], options: &Options) -> Result<Reading, Error> {
    let (cx, mut batch) = (Context::new(options)?, Batch::default());
    file::read(Input::new(&mut bytes, None).at(name)?, Entry::alone(name), cx, &mut batch)?;
    index::label_messages(cx, &mut batch);
    refuse_if_empty(&batch, name, options)?;
    finish(batch, name, options)
}

/// Each source's last component, or its path as given where two would be called the same.
fn distinct_names(sources: &[Source]) -> Vec<String> {
    let names: Vec<String> = sources.iter().map(|s| paths::last_component(s.path())).collect();
    let mut uses = HashMap::new();
    names.iter().for_each(|name| *uses.entry(name).or_insert(0) += 1);
    let name = |(source, name): (&Source, &String)| match uses[name] {
        1 => name.clone(),
        _ => paths::join("", &source.path().to_string_lossy()),
    };
    sources.iter().zip(&names).map(name).collect()
}

/// Catches `Junk.mbox=spam` and `ham=Junk.mbox`.
fn question_label(source: &Source, name: &str, account: &mut Account) -> Result<(), Error> {
    let Some(label) = &source.label else { return Ok(()) };
    let meanings = (label.meaning(), Label::new(name).meaning());
    if !source.path().exists() && ["spam", "ham"].contains(&name) {
        let advice = format!(
            "there is no such file or folder. If it is the label, put it first: {name}=PATH"
        );
        return Err(Error::new(name, advice));
    }
    // A table's name says what it is for, as in `spam.csv`; its own labels are checked elsewhere.
    let is_mailbox = source.path().extension().is_none_or(|extension| extension == "mbox");
    if is_mailbox && matches!(meanings, (Some(given), Some(named)) if given != named) {
        account.warn(&format!("{name} was given the label \"{label}\", though its name says the opposite. Check that the labels are not swapped"));
    }
    Ok(())
}

fn warn_of_overlap(sources: &[Source], account: &mut Account) {
    let real = |source| Some((Source::path(source).canonicalize().ok()?, Source::path(source)));
    let mut paths: Vec<_> = sources.iter().filter_map(real).collect();
    // In this order a folder comes just before what it holds.
    paths.sort();
    if let Some([_, (_, inner)]) = paths.array_windows().find(|[a, b]| b.0.starts_with(&a.0)) {
        let inner = inner.display();
        account.warn(&format!("{inner} was read twice, so its messages repeat. Name it only once"));
    }
}

fn refuse_if_empty(
    batch: &Batch,
    place: impl std::fmt::Display,
    options: &Options,
) -> Result<(), Error> {
    let account = &batch.account;
    let cause = match (account.skipped.first(), account.ignored.first()) {
        _ if !batch.messages.is_empty() => return Ok(()),
        (Some(first), _) => format!(
            "no message could be read: {} skipped, the first at {} because {}",
            several(account.skipped.len(), "record"),
            first.place,
            first.reason
        ),
        // An empty inbox is no fault when the task is to classify whatever is in it.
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

fn finish(mut batch: Batch, place: &str, options: &Options) -> Result<Reading, Error> {
    layout::label_by_path(&mut batch, options.labels_optional);
    make_ids_unique(&mut batch);
    if !options.labels_optional {
        skip_unlabelled(&mut batch, place)?;
    }
    let has = |kind| batch.homes.iter().find(|home| home.kind == kind);
    if let (Some(table), Some(folder)) = (has(HomeKind::Table), has(HomeKind::Folder)) {
        let warning = format!(
            "both tables ({}) and single messages (in {}) were read. If they are the same \
             messages twice, name only one of the two",
            table.path, folder.path
        );
        batch.account.warn(&warning);
    }
    let account = batch.close(batch.messages.len());
    Ok(Reading { messages: batch.messages, account })
}

fn skip_unlabelled(batch: &mut Batch, place: &str) -> Result<(), Error> {
    if !batch.messages.is_empty() && batch.messages.iter().all(|message| message.label.is_none()) {
        let advice = match batch.homes.iter().any(|home| home.kind == HomeKind::Table) {
            true => "Name their column with --label-column, or give a label as LABEL=PATH",
            false => "Keep each label in a folder of its own, or give a label as LABEL=PATH",
        };
        let cause = format!("no labels were found. {advice}, for example spam=Junk.mbox");
        return Err(Error::new(place, cause));
    }
    for message in batch.messages.extract_if(.., |message| message.label.is_none()) {
        batch.account.skip(message.id, "it has no label. Give one as LABEL=PATH");
    }
    Ok(())
}

/// Two tables may both count their ids from 1, and an archive may hold one name twice.
fn make_ids_unique(batch: &mut Batch) {
    let repeats = |messages: &[Message]| {
        let mut ids = HashSet::with_capacity(messages.len());
        !messages.iter().all(|message| ids.insert(message.id.as_str()))
    };
    if !repeats(&batch.messages) {
        return;
    }
    for home in batch.homes.iter().filter(|home| home.kind == HomeKind::Table) {
        for message in &mut batch.messages[home.messages.clone()] {
            if !message.id.starts_with(&home.path) {
                message.id = format!("{}#{}", home.path, message.id);
            }
        }
    }
    let mut uses: HashMap<String, usize> = HashMap::new();
    for message in &mut batch.messages {
        while let Some(count) = uses.get_mut(&message.id) {
            *count += 1;
            message.id = format!("{}#{count}", message.id);
        }
        uses.insert(message.id.clone(), 1);
    }
}
