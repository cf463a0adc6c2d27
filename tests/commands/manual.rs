//! Help, completions and man pages.

use crate::sandbox::*;

/// As the overview lists them, so that a new command is tested without being named here.
fn commands(sandbox: &Sandbox) -> Vec<String> {
    let help = sandbox.ok("--help").stdout;
    let list = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = list.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names = names.map(|line| line.split_whitespace().next().unwrap().to_owned());
    names.filter(|name| name != "help").collect()
}

#[test]
fn the_promised_commands_exist() {
    let all = commands(&Sandbox::new());
    let promised =
        "demo inspect split train classify evaluate compare score label audit leaks workshop";
    for name in promised.split(' ') {
        assert!(all.iter().any(|own| own == name), "{name}");
    }
}

/// Only on Unix, where `label` can be given a terminal.
#[cfg(unix)]
mod examples {
    use serde_json::Value;

    use crate::sandbox::*;
    use crate::terminal::Terminal;

    #[test]
    fn every_command_has_examples_and_each_succeeds() {
        let empty = Sandbox::new();
        let mut names = super::commands(&empty);
        names.extend(["challenge new", "challenge grade"].map(String::from));
        for name in names {
            let help = empty.ok(&format!("{name} --help")).stdout;
            let examples = help.split_once("Examples:").expect(&name).1;
            let examples: Vec<&str> = examples.split("spamlab ").skip(1).collect();
            assert!(!examples.is_empty(), "{name}");
            for example in examples {
                // What a shell would do with the output is left out.
                assert_succeeds(example.split(['\n', '|', '>', ')']).next().unwrap());
            }
        }
    }

    /// In a folder of its own, since examples write files of the same name.
    fn assert_succeeds(example: &str) {
        // A challenge needs more families than the sandbox's mail has.
        let is_challenge = example.starts_with("challenge new");
        let sandbox = with_mail(if is_challenge { json_lines(TEACHING_CORPUS) } else { mail() });
        if example.contains("split/") || example.contains("--model") {
            sandbox.ok("split mail -o split");
        }
        if let Some(model) = example.split(' ').skip_while(|word| *word != "--model").nth(1) {
            // `--filter` refuses the default classifier.
            sandbox.ok(&format!("train split/train.jsonl --classifier linear -o {model}"));
        }
        if example.contains("train.csv") || example.starts_with("score") {
            add_a_split_and_predictions(&sandbox);
        }
        if example.starts_with("challenge grade") {
            add_a_played_challenge(&sandbox);
        }

        if example.starts_with("label") {
            let mut terminal = Terminal::start(sandbox.command(example), None);
            terminal.until("quit");
            terminal.press('q');
            let (status, screen) = terminal.finish();
            assert_eq!(status, Some(0), "spamlab {example}\n{screen}");
        } else if let Some((line, file)) = example.split_once('<') {
            let input = String::from_utf8(sandbox.bytes(file.trim())).unwrap();
            sandbox.run_with_input(line, &input).ends_with(0);
        } else {
            sandbox.ok(example);
        }
    }

    /// This mail, in each form that an example names.
    fn with_mail(messages: Vec<Value>) -> Sandbox {
        let sandbox = Sandbox::new();
        let mut inbox = String::new();
        let mut junk = String::new();
        let mut table = String::from("label,text\n");
        for message in messages {
            let [id, label, sender, date, text] =
                ["id", "label", "sender", "date", "text"].map(|key| message[key].as_str().unwrap());
            let raw = format!("From: {sender}\nDate: {date}\nSubject: {id}\n\n{text}\n");
            sandbox.write(&format!("mail/{label}/{id}.eml"), &raw);
            sandbox.write("new.eml", &raw);
            let mailbox = if label == "spam" { &mut junk } else { &mut inbox };
            *mailbox += &format!("From {sender} Mon Jan  1 00:00:00 2024\n{raw}\n");
            table += &format!("{label},{text}\n");
        }
        sandbox.write("Inbox.mbox", inbox);
        sandbox.write("Junk.mbox", junk);
        sandbox.write("spam.csv", table);
        sandbox
    }

    fn add_a_split_and_predictions(sandbox: &Sandbox) {
        sandbox.ok("split mail.jsonl -o tables --format csv");
        sandbox.write("train.csv", sandbox.bytes("tables/train.csv"));
        sandbox.write("test.csv", sandbox.bytes("tables/test.csv"));
        sandbox.ok("train train.csv -o tables.model");
        let verdicts = sandbox.ok("classify --model tables.model test.csv --json").stdout;
        let row = |verdict: &Value| {
            ["id", "label", "predicted"].map(|key| verdict[key].as_str().unwrap()).join(",") + "\n"
        };
        let rows: String = json_lines(&verdicts).iter().map(row).collect();
        for name in ["predictions.csv", "theirs.csv"] {
            sandbox.write(name, format!("id,label,predicted\n{rows}"));
        }
        sandbox.write("ours.jsonl", verdicts);
        sandbox.write("confusion.txt", ",ham,spam\nham,96,1\nspam,0,3\n");
    }

    fn add_a_played_challenge(sandbox: &Sandbox) {
        sandbox.ok("challenge new -o challenge");
        let rows = crate::challenge::table(sandbox, "challenge/learners/sealed.csv");
        let entry = String::from_iter(rows.iter().map(|row| format!("{},ham\n", row["id"])));
        // A table is recognised by its content, so one named .xlsx need not be a spreadsheet.
        for name in ["red-pandas.csv", "otters.xlsx", "handed-in/otters.csv"] {
            sandbox.write(name, format!("id,predicted\n{entry}"));
        }
        sandbox.write("claims.csv", "name,claimed\notters,0.9\n");
    }
}

#[test]
fn completions_and_man_pages_cover_every_command() {
    let sandbox = Sandbox::new();
    let names = commands(&sandbox);
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = sandbox.ok(&format!("completions {shell}")).stdout;
        assert!(script.contains("drop-leaks") && names.iter().all(|name| script.contains(name)));
    }
    let overview = sandbox.ok("man").stdout;
    for name in names {
        assert!(overview.contains(&name));
        let page = sandbox.ok(&format!("man {name}")).stdout;
        assert!(page.contains(".TH") && page.contains("Examples"), "{name}");
    }
    assert!(sandbox.ok("--version").stdout.contains(env!("CARGO_PKG_VERSION")));
}
