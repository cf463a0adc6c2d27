//! An empty folder to run the command in, and a small corpus with known copies.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::sync::LazyLock;

use serde_json::{Value, json};

pub(crate) const SPAMLAB: &str = env!("CARGO_BIN_EXE_spamlab");
/// As JSON Lines, which are easier to alter than the CSV.
pub(crate) static TEACHING_CORPUS: &LazyLock<String> = &TEACHING_LINES;
static TEACHING_LINES: LazyLock<String> = LazyLock::new(|| {
    let mut table = csv::Reader::from_reader(&include_bytes!("../../data/teaching.csv")[..]);
    let rows = table.deserialize::<BTreeMap<String, String>>();
    rows.map(|row| format!("{}\n", json!(row.unwrap()))).collect()
});

/// 60 ham and 30 spam. The spam is ten campaigns of three near copies, so there are 30 pairs and
/// 70 groups and families. Every other two messages share few words.
pub(crate) fn mail() -> Vec<Value> {
    // Words that start alike would make relatives.
    let own = |name: String| ('a'..='l').map(|c| format!("{c}{name} ")).collect::<String>();
    let letters = |n: usize| [n / 26, n % 26].map(|i| char::from(b'a' + i as u8));
    let message = |n: usize| {
        let name = String::from_iter(letters(n));
        let (label, text) = match n % 3 {
            0 => {
                let campaign = own(format!("{}offer", String::from_iter(letters(n / 9))));
                ("spam", format!("claim your prize {campaign}code{name}"))
            }
            _ => ("ham", format!("lunch at noon {}", own(format!("{name}topic")).trim_end())),
        };
        json!({
            "id": format!("m{n}"), "label": label, "text": text,
            "sender": format!("s{}@example.org", n % 9 + n / 18 * 9),
            "date": format!("2024-{:02}-{:02}T12:00:00Z", 1 + n / 28, 1 + n % 28),
            "office": format!("office {}", n / 9),
        })
    };
    (0..90).map(message).collect()
}

pub(crate) struct Sandbox(tempfile::TempDir);

impl Sandbox {
    /// Holds [`mail`] as `mail.jsonl`.
    pub(crate) fn new() -> Sandbox {
        let sandbox = Sandbox(tempfile::tempdir().unwrap());
        sandbox.write_lines("mail.jsonl", &mail());
        sandbox
    }

    /// Also holds a split in `split`, and `model` trained on it.
    pub(crate) fn trained() -> Sandbox {
        let sandbox = Sandbox::new();
        sandbox.ok("split mail.jsonl -o split");
        sandbox.ok("train split/train.jsonl -o model");
        sandbox
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn write_lines(&self, name: &str, lines: &[Value]) {
        self.write(name, lines.iter().map(|line| format!("{line}\n")).collect::<String>());
    }

    pub(crate) fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn lines(&self, name: &str) -> Vec<Value> {
        json_lines(&fs::read_to_string(self.path(name)).unwrap())
    }

    /// The names and contents of a folder's files.
    pub(crate) fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let entries = fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap);
        let file = |entry: fs::DirEntry| {
            Some((entry.file_name().into_string().unwrap(), fs::read(entry.path()).ok()?))
        };
        entries.filter_map(file).collect()
    }

    /// Arguments are divided at spaces, except between single quotes.
    pub(crate) fn command(&self, line: &str) -> Command {
        self.launch(Command::new(SPAMLAB), line)
    }

    /// Runs after a shell has run `set_up`, which may limit what the command can use.
    #[cfg(unix)]
    pub(crate) fn run_after(&self, set_up: &str, line: &str) -> Run {
        Run::of(line, self.command_after(set_up, line).output().unwrap())
    }

    #[cfg(unix)]
    pub(crate) fn command_after(&self, set_up: &str, line: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{set_up} && exec \"$0\" \"$@\""), SPAMLAB]);
        self.launch(shell, line)
    }

    fn launch(&self, mut command: Command, line: &str) -> Command {
        let mut is_quoted = false;
        let divides = |c: char| {
            is_quoted ^= c == '\'';
            c.is_whitespace() && !is_quoted
        };
        let arguments = line.split(divides).filter(|argument| !argument.is_empty());
        command.args(arguments.map(|argument| argument.replace('\'', "")));
        for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        command.current_dir(self.0.path()).env("TERM", "xterm");
        command
    }

    pub(crate) fn run(&self, line: &str) -> Run {
        self.run_with_input(line, "")
    }

    pub(crate) fn run_with_input(&self, line: &str, input: &str) -> Run {
        let mut command = assert_cmd::Command::from_std(self.command(line));
        Run::of(line, command.write_stdin(input).output().unwrap())
    }

    #[track_caller]
    pub(crate) fn ok(&self, line: &str) -> Run {
        self.run(line).ends_with(0)
    }

    /// Adds `--json`.
    #[track_caller]
    pub(crate) fn json(&self, line: &str) -> Value {
        self.ok(&format!("{line} --json")).json()
    }
}

#[derive(Debug)]
pub(crate) struct Run {
    line: String,
    /// `None` if a signal ended it.
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    pub(crate) fn of(line: &str, output: Output) -> Run {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { line: line.to_owned(), status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub(crate) fn ends_with(self, status: i32) -> Run {
        assert_eq!(self.status, Some(status), "spamlab {}\n{}", self.line, self.stderr);
        self
    }

    /// On standard error.
    #[track_caller]
    pub(crate) fn says(self, phrase: &str) -> Run {
        assert!(self.stderr.contains(phrase), "{phrase:?} is missing from {self:#?}");
        self
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

pub(crate) fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// `keys` are divided by spaces.
#[track_caller]
pub(crate) fn assert_keys(object: &Value, keys: &str) {
    for key in keys.split_whitespace() {
        assert!(object.get(key).is_some(), "{key:?} is missing from {object}");
    }
}

#[track_caller]
pub(crate) fn assert_is_report(report: &Value) {
    assert_keys(
        report,
        "messages labels matrix positive accuracy baseline_accuracy precision recall specificity \
         f1 mcc roc_auc intervals per_label leaked warnings",
    );
    let matrix: Vec<Vec<u64>> = serde_json::from_value(report["matrix"].clone()).unwrap();
    let all: u64 = matrix.iter().flatten().sum();
    let right: u64 = matrix.iter().enumerate().map(|(class, row)| row[class]).sum();
    assert_eq!(report["messages"], all);
    assert_eq!(report["accuracy"], right as f64 / all as f64);
}
