//! Follows the parser's complaint about a command line with what would have worked.

use std::ffi::OsString;
use std::io::stdin;
use std::iter::once;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{ArgMatches, Command};

use crate::command::delivery::{deliver_unjudged, is_handed_a_mail};
use crate::command::failure::BAD_INPUT;
use crate::command::output::note;

/// What other tools call our commands.
const OTHER_NAMES: [(&str, &str); 5] = [
    ("test", "evaluate"),
    ("predict", "classify"),
    ("check", "classify"),
    ("fit", "train"),
    ("learn", "train"),
];

pub(crate) fn parse_or_advise(mut parser: Command, arguments: &[OsString]) -> ArgMatches {
    let parsed = parser.try_get_matches_from_mut(once(&"spamlab".into()).chain(arguments));
    parsed.unwrap_or_else(|mut error| {
        let suggested = error.get(ContextKind::SuggestedArg).map(|flag| flag.to_string().into());
        match error.kind() {
            ErrorKind::InvalidSubcommand => suggest_our_name(&mut error),
            ErrorKind::UnknownArgument
            | ErrorKind::MissingRequiredArgument
            | ErrorKind::ArgumentConflict => show_examples(
                &mut error,
                arguments.iter().find_map(|word| parser.find_subcommand(word)),
            ),
            _ => {}
        }
        rescue_mail(
            &[arguments, suggested.as_slice()].concat(),
            &error.render().ansi().to_string(),
        );
        error.exit()
    })
}

/// A mistake in a delivery recipe must not lose mail, nor put the help in its place. If this run
/// was meant to filter a mail, it passes that on and exits.
pub(crate) fn rescue_mail(arguments: &[OsString], complaint: &str) {
    let is_filtering = arguments.iter().any(|word| {
        let word = word.to_string_lossy().to_lowercase();
        word.starts_with("--filt") || word.starts_with("-filt")
    });
    if is_filtering && is_handed_a_mail() {
        note(complaint);
        let _ = deliver_unjudged(stdin());
        std::process::exit(BAD_INPUT.into());
    }
}

fn suggest_our_name(error: &mut clap::Error) {
    let typed = error.get(ContextKind::InvalidSubcommand).map(ContextValue::to_string);
    if let Some((_, ours)) = OTHER_NAMES.iter().find(|(other, _)| typed.as_deref() == Some(other)) {
        error.insert(ContextKind::SuggestedSubcommand, ContextValue::String((*ours).into()));
    }
}

/// A beginner learns more from these than from a usage line, or from how to quote a flag.
fn show_examples(error: &mut clap::Error, command: Option<&Command>) {
    let help = command.and_then(|command| command.get_after_help()).map(ToString::to_string);
    if let Some(examples) = help.and_then(|help| Some(help[help.find("Examples:")?..].to_owned())) {
        error.remove(ContextKind::Suggested);
        error.insert(ContextKind::Usage, ContextValue::StyledStr(examples.into()));
    }
}
