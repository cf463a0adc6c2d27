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

#[test]
fn every_command_has_examples_that_are_right_usage() {
    let sandbox = Sandbox::new();
    for name in commands(&sandbox) {
        let help = sandbox.ok(&format!("{name} --help")).stdout;
        let examples = help.split_once("Examples:").expect(&name).1;
        let examples: Vec<&str> = examples.split(" spamlab ").skip(1).collect();
        assert!(!examples.is_empty(), "{name}");
        for example in examples {
            let line = example.split(['\n', '|', '<', '>']).next().unwrap();
            // Most name files that are not here, which is bad input and not wrong usage.
            let run = sandbox.run(line);
            assert!(matches!(run.status, Some(0 | 1)), "{run:#?}");
        }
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
