//! Turns a subcommand into a job, and shows its outcome.

use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::output::{note, print, print_lines, tell, warn};
use super::run::Invocation;
use crate::advice::Setting::*;
use crate::jobs::saving::challenge::record;
use crate::{
    ChallengeFolder, Host, Job, MailSources, Notes, Product, Source, SplitFolder, Task, Work,
};

struct Terminal;

impl Host for Terminal {
    fn tell(&mut self, notes: &Notes) {
        tell(notes);
    }
}

pub(super) fn run_job(task: Task, mut run: Invocation) -> Result<()> {
    if task == Task::NewChallenge && run.options.typed(Seed).is_none() {
        run.options.seed = random_seed()?;
    }
    let job = Job::new(work(task, &run)?, &run.options)?;

    // Every output is claimed before the work starts, so that a refusal comes at once.
    let challenge = run.one::<PathBuf>("challenge");
    run.inputs.extend(
        challenge
            .iter()
            .flat_map(|path| ["learners", "instructor"].map(|folder| path.join(folder))),
    );
    let mut tables = Vec::new();
    for flag in [Predictions, Pairs, Rows] {
        tables.extend(run.claim_table(flag)?.map(|table| (flag, table)));
    }
    let page_flag = if task == Task::Workshop { Output } else { Html };
    let page_path = run.one::<PathBuf>(page_flag.name());
    let page = page_path.as_ref().map(|path| run.claim(page_flag, path)).transpose()?;
    let model = (task == Task::Train).then(|| run.claim(Output, &run.output())).transpose()?;
    let format = run.options.format;
    let folder = match task {
        Task::Split => {
            Some(SplitFolder::claim(run.output(), format, run.is_on(Force), &run.inputs)?.folder)
        }
        Task::NewChallenge => {
            Some(ChallengeFolder::claim(run.output(), run.is_on(Force), &run.inputs)?.0)
        }
        _ => None,
    };

    let mut outcome = job.run(&mut Terminal)?;

    if let (Product::Grading(grading), Some(challenge)) = (&mut outcome.result, challenge) {
        record(&challenge, grading);
        outcome.warnings = grading.warnings.iter().map(Into::into).collect();
    }
    for (flag, (file, format)) in tables {
        file.write(outcome.table(flag, format)?)?;
    }
    if let Some(folder) = folder {
        folder.write(outcome.files())?;
    }
    if let Some(file) = model {
        file.write(outcome.files().remove(0).1)?;
    }
    if outcome.is_redacted() && !run.options.redact {
        note(
            "This is a private mailbox, so the page is redacted. To quote its mail, add --allow-private.\n",
        );
    }
    if let Some((file, path)) = page.zip(page_path)
        && let Some(content) = outcome.page()
    {
        file.write(content)?;
        note(format!("Wrote {}. {}\n", path.display(), outcome.page_holds()));
    }

    if let Product::Messages(messages) = &outcome.result {
        if run.is_on(Records) {
            tell(&outcome.notes);
            return print_lines(messages.records());
        }
        outcome.warnings = messages.notes.warnings.clone();
    }
    if run.is_on(Json) {
        print_lines([outcome.json()])?
    } else {
        print(outcome.view())?
    }
    outcome.warnings.iter().for_each(warn);
    outcome.failure().map_or(Ok(()), |failure| Err(failure.into()))
}

fn work(task: Task, run: &Invocation) -> Result<Work> {
    let file = |id: &str| run.one::<PathBuf>(id).map(Source::from);
    let files = || run.all::<PathBuf>("files").into_iter().map(Source::from).collect();
    let test = run.sources("test");
    let mut mail = [run.sources("corpus"), run.sources("train")].concat();
    if mail.is_empty() && !task.takes(Test) {
        mail.push(crate::builtin());
    }
    let sources = |mail| MailSources { mail, test: (!test.is_empty()).then(|| test.clone()) };
    Ok(match task {
        Task::Inspect => Work::Inspect(mail),
        Task::Demo => Work::Demo(mail),
        Task::Split => Work::Split(mail),
        Task::Train => Work::Train(mail),
        Task::Evaluate => match file("model") {
            Some(file) => Work::EvaluateModel {
                model: crate::Model::open(file.path(), &run.options)?.into(),
                file,
                test,
            },
            None => Work::Evaluate(sources(mail)),
        },
        Task::Compare => Work::Compare(mail),
        Task::Score => match file("matrix") {
            Some(matrix) => Work::ScoreMatrix(matrix),
            None => Work::Score {
                predictions: files(),
                split: (!test.is_empty()).then(|| sources(mail)),
            },
        },
        Task::Audit => Work::Audit(sources(mail)),
        Task::Leaks => Work::Leaks(mail),
        Task::Workshop => Work::Workshop(mail),
        Task::NewChallenge => Work::NewChallenge(mail),
        Task::Grade => {
            let challenge = file("challenge").expect("the parser requires it");
            Work::Grade { challenge, files: files(), claims: file("claims") }
        }
        Task::Classify | Task::Label => unreachable!("they read standard input, and are no jobs"),
    })
}

/// Short enough to be exact as a number in JSON, and far too long to guess.
fn random_seed() -> Result<u64> {
    let bits = getrandom::u64()
        .map_err(|cause| anyhow!("cannot draw a seed ({cause}). Give one with --seed"))?;
    Ok(bits >> 11)
}
