//! The library gives what the command gives, and its errors have the right kinds.

use serde_json::Value;
use spamlab::{
    By, Classifier, ErrorKind, Model, Options, OutputFile, Source, SplitFolder, TableFormat,
};

use crate::sandbox::*;

fn json(result: &impl serde::Serialize) -> Value {
    serde_json::from_str(&spamlab::to_json(result)).unwrap()
}

#[test]
fn the_library_and_the_command_agree() -> spamlab::Result<()> {
    let sandbox = Sandbox::trained();
    let mut options = Options::default();
    let mail = spamlab::read([sandbox.path("mail.jsonl")], &options)?;
    let split = spamlab::split(&mail, &options)?;
    split.write(&SplitFolder::claim(sandbox.path("ours"), TableFormat::Jsonl, false, &[])?)?;
    assert_eq!(sandbox.files("ours"), sandbox.files("split"));

    let file = OutputFile::claim(sandbox.path("our.model"), false, &[])?;
    spamlab::train(&split.train, &options)?.save(&file)?;
    let model = Model::open(sandbox.path("our.model"), &options)?;
    let test = model.read_test([sandbox.path("split/test.jsonl")], &options)?;
    assert_eq!(
        json(&model.evaluate(&test.dataset().test_on_all(), &options)?),
        sandbox.json("evaluate --model model --test split/test.jsonl")
    );

    (options.classifier, options.folds, options.by) = (Classifier::Linear, Some(3), By::Sender);
    assert_eq!(
        json(&spamlab::evaluate(&mail, &options)?),
        sandbox.json("evaluate mail.jsonl --classifier linear --folds 3 --by sender")
    );
    Ok(())
}

#[test]
fn an_audit_searches_the_headers_however_the_mail_was_read() -> spamlab::Result<()> {
    let sandbox = Sandbox::new();
    for (n, message) in mail().iter().enumerate() {
        let [label, text] = ["label", "text"].map(|key| message[key].as_str().unwrap());
        sandbox.write(
            &format!("raw/{label}/{n}"),
            format!("To: a\nX-Was: {label}\nSubject: {text}\n\n"),
        );
    }
    let (options, path) = (Options::default(), sandbox.path("raw"));
    let audit = json(&spamlab::audit(&spamlab::read([&path], &options)?, &options)?);
    assert!(audit.to_string().contains("shortcut-header"));
    assert_eq!(audit, sandbox.json(&format!("audit '{}'", path.display())));
    Ok(())
}

#[test]
fn each_error_has_its_kind() {
    fn kind<T>(result: spamlab::Result<T>) -> Option<ErrorKind> {
        result.err().map(|error| error.kind())
    }
    let (sandbox, options) = (Sandbox::new(), Options::default());
    let path = sandbox.path("mail.jsonl");
    let read = |source: Source| spamlab::read([source], &options);
    assert_eq!(kind(read(sandbox.path("gone").into())), Some(ErrorKind::NotFound));
    assert_eq!(kind(Model::open(sandbox.path("gone"), &options)), Some(ErrorKind::NotFound));
    assert_eq!(kind(read(Source::from_bytes("a.pdf", b"%PDF-1".to_vec()))), Some(ErrorKind::Input));
    assert_eq!(kind(spamlab::read(Vec::<Source>::new(), &options)), Some(ErrorKind::Input));
    assert_eq!(kind(Model::open(&path, &options)), Some(ErrorKind::Input));
    assert_eq!(kind(OutputFile::claim(&path, false, &[])), Some(ErrorKind::Output));

    let mail = read(path.into()).unwrap();
    let with = |change: fn(&mut Options)| {
        let mut options = Options::default();
        change(&mut options);
        kind(spamlab::evaluate(&mail, &options))
    };
    assert_eq!(with(|options| options.folds = Some(500)), Some(ErrorKind::Unsuitable));
    let wrong_usage: [fn(&mut Options); 7] = [
        |options| options.folds = Some(0),
        |options| options.test_size = Some(f64::NAN),
        |options| options.threshold = Some(f64::NAN),
        |options| options.max_false_positive_rate = Some(-1.0),
        |options| options.beta = Some(0.0),
        |options| (options.folds, options.test_size) = (Some(5), Some(0.5)),
        |options| (options.folds, options.online) = (Some(5), true),
    ];
    assert_eq!(wrong_usage.map(with), [Some(ErrorKind::Usage); 7]);
}

#[test]
fn a_folder_in_memory_reads_as_it_does_on_disk() -> spamlab::Result<()> {
    let files = [
        ("ham/1", "Subject: Lunch\n\nAt noon?"),
        ("spam/deep/2", "Subject: Win\n\nA prize"),
        ("README", "Notes"),
    ];
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, content)| sandbox.write(&format!("mail/{name}"), content));
    let in_memory =
        spamlab::Source::from_files("mail", files.map(|(name, content)| (name, content.into())));
    let inspection = spamlab::inspect([in_memory], &Options::default())?.inspection();
    assert_eq!(inspection.account.messages, 2);
    assert_eq!(serde_json::to_value(inspection).unwrap(), sandbox.json("inspect mail"));
    Ok(())
}

#[cfg(unix)]
#[test]
fn link_loops_end_and_pipes_are_not_opened() {
    let sandbox = Sandbox::new();
    sandbox.write("c/spam/a", "Hi");
    let set_up = "ln -s .. c/spam/loop && ln -s gone c/spam/broken && mkfifo c/spam/pipe";
    let read = sandbox.run_after(set_up, "inspect c --json").json();
    assert_eq!(
        (&read["messages"], &read["skipped"][0]["place"]),
        (&1.into(), &"c/spam/broken".into())
    );
    assert_eq!(read["ignored"].as_array().unwrap().len(), 2);
}

#[test]
fn a_model_that_is_overwritten_in_use_gives_an_error_or_a_verdict() {
    let sandbox = Sandbox::trained();
    let (path, bytes) = (sandbox.path("model"), sandbox.bytes("model"));
    std::thread::scope(|scope| {
        let runs = scope.spawn(|| {
            Vec::from_iter((0..20).map(|_| sandbox.run("classify --model model --text hi")))
        });
        while !runs.is_finished() {
            std::fs::write(&path, &bytes).unwrap();
        }
        assert!(runs.join().unwrap().iter().all(|run| matches!(run.status, Some(0 | 1))));
    });
}

#[test]
fn settings_that_the_command_refuses_are_refused() -> spamlab::Result<()> {
    let sandbox = Sandbox::trained();
    let [train, test] =
        ["train", "test"].map(|side| [sandbox.path(&format!("split/{side}.jsonl"))]);
    let given = spamlab::read_split(train.clone(), test, &Options::default())?;
    let corpus = spamlab::read(train, &Options::default())?;
    let refusal = |mail, change: fn(&mut Options)| {
        let mut options = Options::default();
        change(&mut options);
        spamlab::evaluate(mail, &options).err().map(|error| error.kind())
    };
    assert_eq!(refusal(&given, |options| options.folds = Some(3)), Some(ErrorKind::Usage));
    assert_eq!(refusal(&given, |options| options.by = By::Time), Some(ErrorKind::Usage));
    assert_eq!(
        refusal(&corpus, |options| (options.online, options.by) = (true, By::Sender)),
        Some(ErrorKind::Usage)
    );
    Ok(())
}
