//! Reads mail, tables and archives in their usual layouts, and accounts for every record.
//!
//! ```
//! use spamlab_ingest::{ReadSettings, TableFormat, read_bytes, write_messages};
//!
//! let table = "Category;Message\nHam;Lunch at noon?\nSPAM;Claim your prize\n;No label\n";
//! let reading = read_bytes("sms.csv", table.as_bytes(), &ReadSettings::default())?;
//! assert_eq!((reading.account.seen, reading.messages.len()), (3, 2));
//! assert_eq!(reading.account.skipped[0].place, "sms.csv:4");
//!
//! let mut out = Vec::new();
//! write_messages(&mut out, TableFormat::Jsonl, &[&reading.messages[0]])?;
//! assert_eq!(out, b"{\"id\":\"sms.csv:2\",\"label\":\"ham\",\"text\":\"Lunch at noon?\"}\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It never touches the disk: a [`Source`] is a path among some [`Files`], which may be in memory.
//! Reading has four stages:
//!
//! 1. `files` finds files and unpacks archives.
//! 2. `format` recognises each file.
//! 3. `mail`, `table` and `index` read its records.
//! 4. `labels` labels the messages that have no label of their own.
//!
//! Every stage may use `mailboxes`, which describes how each mail program stores mail. `walk` runs
//! the first three stages on one source, and `read` runs all four on all sources.

mod account;
mod batch;
mod dates;
mod decode;
mod error;
mod files;
mod format;
mod formula;
mod ids;
mod index;
mod inspection;
mod label_names;
mod labels;
mod limits;
mod mail;
mod mailboxes;
mod marks;
mod matrix;
mod panics;
mod paths;
mod predictions;
mod read;
mod settings;
mod sides;
mod source;
mod table;
mod undecodable;
mod walk;
mod write;

use self::batch::Batch;
use self::error::Result;
use self::settings::ReadContext;

pub use account::{Account, Sides, Skip};
pub use error::Error;
pub use files::memory::Memory;
pub use files::place::{Files, Kind, Listed, Opened};
pub use inspection::{Inspection, Sample};
pub use matrix::{Matrix, read_matrix};
pub use panics::{panic_as_error, silence_caught_panics};
pub use predictions::{
    Claims, Predicted, Predictions, Submission, parse_claim, plain_id, read_claims,
    read_predictions, read_submission,
};
pub use read::{Reading, read, read_bytes};
pub use settings::{ReadSettings, Tags};
pub use source::Source;
pub use table::without_extensions;
pub use write::{TableFormat, message_json, safe_to_print, write_csv, write_messages};
