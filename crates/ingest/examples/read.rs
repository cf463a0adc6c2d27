//! Prints what the readers make of some files.
//!
//! ```text
//! cargo run -p spamlab-ingest --example read -- summary|messages|predictions|matrix PATH…
//! ```

use std::collections::BTreeMap;
use std::error::Error;
use std::ffi::OsString;
use std::process::ExitCode;

use spamlab_corpus::Fingerprint;
use spamlab_ingest::{Options, Source, read, read_matrix, read_predictions};

fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let result = match &arguments[..] {
        [view, paths @ ..] if !paths.is_empty() => show(&view.to_string_lossy(), paths),
        _ => Err("usage: read summary|messages|predictions|matrix PATH…".into()),
    };
    result.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn show(view: &str, paths: &[OsString]) -> Result<(), Box<dyn Error>> {
    let options = Options::default();
    let sources: Vec<Source> = paths.iter().map(|path| Source::parse(path)).collect();
    match view {
        "summary" => {
            let start = std::time::Instant::now();
            let reading = read(&sources, &options, &|_| {})?;
            println!("read in {:.0?}", start.elapsed());
            let mut labels = BTreeMap::new();
            for label in reading.messages.iter().flat_map(|message| &message.label) {
                *labels.entry(label.as_str()).or_insert(0) += 1;
            }
            let dated = reading.messages.iter().filter(|message| message.date.is_some()).count();
            println!("{labels:?}, {dated} dated, {}", Fingerprint::of(&reading.messages).short());
            println!("{}", serde_json::to_string(&reading.account)?);
        }
        "messages" => {
            let reading = read(&sources, &options, &|_| {})?;
            for message in &reading.messages {
                let (label, sender, text) = (&message.label, &message.sender, &message.text);
                println!("{label:?} {sender:?} {:?} {text:?}", message.date);
            }
            reading.account.warnings.iter().for_each(|warning| eprintln!("{warning}"));
        }
        "predictions" => {
            let predictions = read_predictions(sources[0].path(), &options)?;
            predictions.rows.iter().for_each(|row| println!("{row:?}"));
        }
        "matrix" => {
            let matrix = read_matrix(sources[0].path())?;
            println!("{:?} {:?}", matrix.labels, matrix.counts);
        }
        _ => return Err(format!("unknown view {view}").into()),
    }
    Ok(())
}
