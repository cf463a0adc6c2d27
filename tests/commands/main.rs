//! The command as its users meet it: arguments in; output, files and a status out.

mod audit;
mod builtin;
mod challenge;
#[cfg(unix)]
mod coin_flips;
mod evaluation;
mod families;
mod filter;
mod fixes;
mod grading;
mod hosts;
#[cfg(unix)]
mod interruptions;
#[cfg(unix)]
mod labelling;
mod library;
mod limits;
mod main_job;
mod manual;
mod marking;
mod mistakes;
mod odd_rows;
mod outputs;
#[cfg(unix)]
mod privacy;
mod progress;
mod readings;
mod repeatability;
mod review;
mod risks;
mod sandbox;
mod stored_files;
mod teaching_corpus;
#[cfg(unix)]
mod terminal;
mod text_stays_text;
mod transcripts;
mod wording;
