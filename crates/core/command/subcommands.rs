//! Each subcommand's help and inputs. Its other flags are its task's settings.

use clap::builder::PossibleValuesParser;
use clap::{ArgAction, ArgGroup, Command, arg, value_parser};

use super::flags::{corpus, flag, paths};
use crate::Task;
use crate::advice::Setting::{self, *};
use crate::leakage;

pub(super) fn subcommand(task: Task) -> Command {
    let (about, after_help) = help(task);
    let mut command = Command::new(task.name()).about(about).after_help(after_help);
    command = command.args(task.settings().into_iter().map(flag));
    for &(setting, help) in own_help(task) {
        command = command.mut_arg(setting.name(), |flag| flag.help(help));
    }
    if task.takes(Html) && task.takes(Redact) {
        command = command.mut_arg(Redact.name(), |flag| flag.requires(Html.name()));
    }
    if task.takes(Output) {
        let placeholder = match task {
            Task::Split | Task::NewChallenge => "DIR",
            Task::Train => "MODEL",
            Task::Workshop => "PAGE.html",
            _ => "FILE",
        };
        command = command.mut_arg(Output.name(), |flag| flag.value_name(placeholder));
    }
    let one_of = |ids: &[&'static str]| ArgGroup::new("source").required(true).args(ids);
    let corpus_or_builtin = corpus()
        .required(false)
        .help("Labelled mail: PATH or LABEL=PATH [default: builtin, the teaching corpus]");
    let corpus_or_sides = corpus().required(false).conflicts_with(Test.name());
    match task {
        Task::Inspect | Task::Compare | Task::Split | Task::Train => command.arg(corpus()),
        Task::Demo | Task::Workshop | Task::NewChallenge => command.arg(corpus_or_builtin),
        Task::Leaks => command
            .arg(corpus_or_builtin)
            .mut_arg("only", |flag| flag.value_delimiter(',').value_parser(PossibleValuesParser::new(leakage::Leaks::names()))),
        Task::Classify => command
            .arg(paths("corpus", "PATH", "Mail to label [default: standard input]").conflicts_with("text"))
            .mut_arg("model", |flag| flag.help_heading(None).required(true))
            .arg(
                arg!(--filter "Take exactly one mail, and print it with the verdict in an X-Spamlab header")
                    .conflicts_with_all(["text", "explain", "json", "predictions"]),
            ),
        Task::Evaluate => command
            .override_usage(EVALUATE_USAGE)
            .arg(corpus_or_sides)
            .group(one_of(&["corpus", "train", "model"]))
            .mut_arg("model", |flag| flag.requires(Test.name())),
        Task::Audit => command.override_usage(AUDIT_USAGE).arg(corpus_or_sides).group(one_of(&["corpus", "train"])),
        Task::Score => command
            .arg(paths("files", "FILE", "Tables with label, predicted or a probability, and maybe id, or TREC results; several are compared"))
            .group(one_of(&["files", "matrix"]))
            .mut_arg("test", |flag| flag.requires(Train.name()).conflicts_with(Matrix.name())),
        Task::Label => command
            .arg(corpus().help("Mail to draw from; any labels that it has are neither shown nor used"))
            .arg(arg!(--sample <N> "How many messages to draw").default_value("100").value_parser(value_parser!(u32).range(1..)))
            .arg(
                arg!(--labels <NAMES> ... "The labels to choose from, at most nine")
                    .default_value("ham,spam")
                    .num_args(1)
                    .value_delimiter(','),
            ),
        Task::Grade => command
            .arg(paths("challenge", "DIR", "The folder that `challenge new` wrote").action(ArgAction::Set).required(true))
            .arg(paths("files", "FILE", "Tables of id and predicted, each named after its team; a saved chat with the teams' lines; or a folder of these, or of learners' folders").required(true)),
    }
}

const EVALUATE_USAGE: &str = "spamlab evaluate [OPTIONS] <CORPUS>...
       spamlab evaluate [OPTIONS] --train <CORPUS>... --test <CORPUS>...
       spamlab evaluate [OPTIONS] --model <MODEL> --test <CORPUS>...";
const AUDIT_USAGE: &str = "spamlab audit [OPTIONS] <CORPUS>...
       spamlab audit [OPTIONS] --train <CORPUS>... --test <CORPUS>...";

/// The flags whose help is not the usual one.
fn own_help(task: Task) -> &'static [(Setting, &'static str)] {
    const NEIGHBOURS_ONLY: (Setting, &str) =
        (Classifier, "overlap, jaccard or cosine [default: overlap]");
    match task {
        Task::Demo => &[NEIGHBOURS_ONLY],
        Task::Split => &[
            (Output, "The folder to write"),
            (TestSize, "The share of the mail to test on [default: 0.2]"),
        ],
        Task::Classify => &[
            (Model, "A model saved by `spamlab train`"),
            (Threshold, "Say positive when the margin exceeds this [default: the model's own]"),
            (Json, "Print JSON Lines"),
        ],
        Task::Score => &[
            (Train, "The mail that the tool was trained on"),
            (Test, "The mail that it predicted, joined by a column that both have, or else by row"),
        ],
        Task::Label => &[(Output, "The JSON Lines file to write, or to resume")],
        Task::Audit => {
            &[(Train, "The training mail of a split"), (Test, "The test mail of a split")]
        }
        Task::Workshop => &[
            NEIGHBOURS_ONLY,
            (Output, "The page to write"),
            (
                Redact,
                "Leave the messages' text, words, senders, ids and paths out of the page [default for a mailbox]",
            ),
            (AllowPrivate, "Quote the mail even if it is from a mail program's own mailbox"),
        ],
        Task::NewChallenge => &[
            (Output, "The folder to write"),
            (
                Seed,
                "Makes the same challenge again. Whoever knows it can make the answers [default: drawn at random]",
            ),
            (AllowPrivate, "Hand out the mail even if it is from a mail program's own mailbox"),
            (Json, "Print JSON, which names the leaks and the seed"),
            (Force, "Replace an earlier challenge, and its record of gradings"),
        ],
        Task::Grade => {
            &[(Html, "Also write a page for the projector: the claims, the reveal, and the leaks")]
        }
        Task::Inspect | Task::Train | Task::Evaluate | Task::Compare | Task::Leaks => &[],
    }
}

/// What it does in one line, and what follows its flags.
fn help(task: Task) -> (&'static str, &'static str) {
    match task {
        Task::Demo => (
            "Show a score of 100%, explain it, and give the honest score",
            "Examples:
  spamlab demo
  spamlab demo spam=Junk.mbox ham=Inbox.mbox",
        ),
        Task::Inspect => (
            "Show what was read, guessed and skipped",
            "Examples:
  spamlab inspect mail/
  spamlab inspect spam.csv --encoding windows-1252 --records",
        ),
        Task::Split => (
            "Write training mail and test mail, with each family of copies and relatives on one side",
            "Examples:
  spamlab split mail/ -o split
  spamlab split mail/ -o split --by time --validation-size 0.1 --format csv",
        ),
        Task::Train => (
            "Train a classifier and save it",
            "Examples:
  spamlab train split/train.jsonl -o mail.model
  spamlab train mail/ -o filter.model --classifier linear --max-false-positive-rate 0.001",
        ),
        Task::Classify => (
            "Label new mail with a saved model",
            "It prints each message's verdict, margin and id. With several messages, it prints their subjects too.

Examples:
  spamlab classify --model mail.model --text 'You have won a prize' --explain
  spamlab classify --model mail.model < new.eml
  spamlab classify --model mail.model Inbox.mbox --json
  spamlab classify --model filter.model --filter < new.eml > marked.eml",
        ),
        Task::Evaluate => (
            "Score a classifier on mail that it has not seen",
            "With a CORPUS, a fifth of the mail is the test mail by default.

Examples:
  spamlab evaluate mail/
  spamlab evaluate mail/ --folds 5 --classifier linear --all
  spamlab evaluate --model mail.model --test split/test.jsonl",
        ),
        Task::Compare => (
            "Score all classifiers on the same folds, and test whether the differences are real",
            "It uses five folds by default.

Examples:
  spamlab compare mail/
  spamlab compare mail/ --by time --test-size 0.2",
        ),
        Task::Score => (
            "Make the same report for any other tool's predictions",
            "With --train and --test it checks for leaks, and ends with status 3 if there are any.

Examples:
  spamlab score predictions.csv --train train.csv --test test.csv
  spamlab score predictions.csv
  spamlab score ours.jsonl theirs.csv
  spamlab score --matrix confusion.txt",
        ),
        Task::Label => (
            "Label a random sample yourself, with one key for each message, to make a gold standard",
            "Each answer is saved at once. Run the same command again to go on; skipped messages come back.

Examples:
  spamlab label Inbox.mbox -o gold.jsonl
  spamlab label mail/ -o topics.jsonl --sample 50 --labels work,family,spam",
        ),
        Task::Audit => (
            "Find the leaks in a corpus, or across a split made by any tool",
            "Copies across a split end it with status 3, so that it can guard a pipeline.

Examples:
  spamlab audit mail/ --pairs pairs.csv
  spamlab audit mail/ --check-labels --rows rows.csv
  spamlab audit --train train.csv --test test.csv",
        ),
        Task::Leaks => (
            "Make each kind of leak on purpose, and measure what it adds to the score",
            "Examples:
  spamlab leaks
  spamlab leaks mail/ --classifier jaccard --only future",
        ),
        Task::Workshop => (
            "Write the interactive lesson, as one web page that needs no network",
            "Examples:
  spamlab workshop -o lesson.html
  spamlab workshop spam=Junk.mbox ham=Inbox.mbox -o lesson.html",
        ),
        Task::NewChallenge => (
            "Seal some mail, plant leaks in the rest, and write a folder for learners and one for you",
            "Examples:
  spamlab challenge new -o challenge
  spamlab challenge new mail/ -o challenge --leaks filter-tag,oversampling",
        ),
        Task::Grade => (
            "Rank the teams by claimed and real accuracy, and say which leaks they relied on",
            "Examples:
  spamlab challenge grade challenge red-pandas.csv otters.xlsx
  spamlab challenge grade challenge handed-in --claims claims.csv --html results.html",
        ),
    }
}
