//! Answers each request, and keeps the uploads, the last mail and the last model for the next one.

use std::collections::HashMap;
use std::sync::Arc;

use spamlab::advice::{Choice, Setting, Step};
use spamlab::ingest::Memory;
use spamlab::report::terminal;
use spamlab::{
    Host, Job, Mail, MailSources, Message, Model, Options, Outcome, Product, Progress, Source,
    Syntax, Task, Work,
};

use crate::request::{Chosen, LabJob};
use crate::results::{made, shown};
use crate::{Failure, LabRequest, LabResult, Reply, instructor};

const MODEL: &str = "mail.model";
/// For a typed message. Each try replaces it, so it must not be the one that is saved.
const TRIAL_MODEL: &str = "trial.model";

/// The engine's side of one open page.
#[derive(Default)]
pub struct Session {
    /// The shell that commands are written for.
    pub shell: Syntax,
    /// Receives reports of progress.
    pub progress: Option<Arc<dyn Progress>>,
    /// The files that the page has handed over, by their upload's id.
    pub uploads: HashMap<u32, Arc<Memory>>,
    /// The present request's settings.
    choices: Vec<Choice>,
    /// The files of the present request's mail. The kept mail is reused only if they are the same.
    chosen: String,
    mail: Last<Mail>,
    trained: Last<Outcome>,
    saved: Last<Model>,
}

/// A value, with a key that says what it was made from.
type Last<T> = Option<(String, Arc<T>)>;

fn reused<T, E>(
    last: &mut Last<T>,
    key: String,
    make: impl FnOnce() -> Result<T, E>,
) -> Result<Arc<T>, E> {
    // An old value goes first, so that two are never in memory together.
    let value = match last.take().filter(|(known, _)| *known == key) {
        Some((_, value)) => value,
        None => Arc::new(make()?),
    };
    *last = Some((key, value.clone()));
    Ok(value)
}

impl Host for Session {
    fn mail(
        &mut self,
        key: &str,
        read: &dyn Fn() -> spamlab::Result<Mail>,
    ) -> spamlab::Result<Arc<Mail>> {
        reused(&mut self.mail, format!("{} {key}", self.chosen), read)
    }
}

impl Session {
    /// Does what `request` asks.
    pub fn answer(&mut self, request: LabRequest) -> Result<Reply, Failure> {
        self.choices = request.choices();
        self.chosen.clear();
        let work = match request.job {
            LabJob::Inspect { mail } => Work::Inspect(self.mail_in(&mail)),
            LabJob::Demo { mail } => Work::Demo(self.mail_in(&mail)),
            LabJob::Evaluate { mail, test } => Work::Evaluate(self.sides(&mail, test)),
            LabJob::Audit { mail, test } => Work::Audit(self.sides(&mail, test)),
            LabJob::Score { mail, test, files } => Work::Score {
                predictions: self.sources(&files),
                split: Some(self.sides(&mail, Some(test))),
            },
            LabJob::Leaks { mail } => Work::Leaks(self.mail_in(&mail)),
            LabJob::Split { mail, folder } => return self.make(Work::Split, &mail, &folder),
            LabJob::Workshop { mail } => return self.make(Work::Workshop, &mail, "lesson.html"),
            LabJob::NewChallenge { mail } => {
                return self.make(Work::NewChallenge, &mail, instructor::FOLDER);
            }
            LabJob::Train { mail } => return Ok(made(&*self.train(&mail)?, MODEL, self.shell)),
            LabJob::Classify { mail, model, text } => return self.classify(&mail, model, &text),
            LabJob::Columns { mail } => return self.columns(&mail),
            LabJob::Grade { challenge, files, claims } => {
                return self.grade(&challenge, &files, claims);
            }
            LabJob::OpenChallenge { files } => return self.open_challenge(&files),
            LabJob::OpenTask { files } => return self.open_task(&files),
            LabJob::Rows { training, columns, text, page } => {
                return self.rows(training, &columns, &text, page);
            }
            LabJob::Amend { challenge, round, team, correction } => {
                return self.amend(&challenge, round, &team, correction);
            }
            LabJob::Trial { training, left_out } => return self.trial(&training, &left_out),
            LabJob::Line { training, sealed, name, claim, statement } => {
                return self.line(&training, &sealed, &name, &claim, &statement);
            }
        };
        Ok(shown(&self.run(work)?, self.shell)?)
    }

    pub(crate) fn run(&mut self, work: Work) -> spamlab::Result<Outcome> {
        // The page keeps its settings from one step to the next, so some may be another job's.
        let task = work.step().task;
        self.choices.retain(|choice| task.takes(choice.setting));
        Job::new(work, &self.options()?)?.run(self)
    }

    pub(crate) fn options(&self) -> spamlab::Result<Options> {
        let mut options = Options::of(self.choices.clone())?;
        options.syntax = self.shell;
        options.progress = self.progress.clone();
        Ok(options)
    }

    pub(crate) fn source(&self, item: &Chosen) -> Source {
        let source = match item.upload {
            Some(id) => Source::new(&item.path).among(self.uploads[&id].clone()),
            None => spamlab::builtin(),
        };
        item.label.iter().fold(source, |source, label| source.labelled(label))
    }

    pub(crate) fn sources(&self, items: &[Chosen]) -> Vec<Source> {
        items.iter().map(|item| self.source(item)).collect()
    }

    /// As `sources`, for mail that may be kept.
    pub(crate) fn mail_in(&mut self, items: &[Chosen]) -> Vec<Source> {
        self.chosen += &format!("{items:?}");
        self.sources(items)
    }

    fn sides(&mut self, mail: &[Chosen], test: Option<Vec<Chosen>>) -> MailSources {
        MailSources { mail: self.mail_in(mail), test: test.map(|test| self.mail_in(&test)) }
    }

    fn make(
        &mut self,
        work: fn(Vec<Source>) -> Work,
        mail: &[Chosen],
        output: &str,
    ) -> Result<Reply, Failure> {
        self.choices.push(Setting::Output.to(output));
        let work = work(self.mail_in(mail));
        Ok(made(&self.run(work)?, output, self.shell))
    }

    fn train(&mut self, mail: &[Chosen]) -> spamlab::Result<Arc<Outcome>> {
        self.choices.push(Setting::Output.to(MODEL));
        let work = Work::Train(self.mail_in(mail));
        let mut last = self.trained.take();
        let outcome = reused(&mut last, format!("{mail:?} {:?}", self.choices), || {
            let mut outcome = self.run(work)?;
            // The model is kept, but its mail need not be.
            outcome.mail = None;
            Ok(outcome)
        });
        self.trained = last;
        outcome
    }

    fn classify(
        &mut self,
        mail: &[Chosen],
        file: Option<Chosen>,
        text: &str,
    ) -> Result<Reply, Failure> {
        let options = self.options()?;
        let (saved, trained);
        let (model, mut commands) = if let Some(file) = &file {
            let source = self.source(file);
            let open = || Model::from_bytes(&source.bytes(usize::MAX)?, &options);
            saved = reused(&mut self.saved, format!("{file:?}"), open)?;
            (&*saved, Vec::new())
        } else {
            trained = self.train(mail)?;
            let Product::Model(model) = &trained.result else {
                unreachable!("training gives a model")
            };
            let output = [Setting::Output.to(TRIAL_MODEL), Setting::Force.on()];
            (model, vec![trained.command.clone().with(output)])
        };
        // The model takes out the texts that it was trained without.
        let typed = Source::from_messages("text", vec![Message::new("text", text)]);
        let messages = model.read_new([typed], &Options::default())?.list;
        let verdict = model.explain(&messages, &options).remove(0);
        let fitted = model.fitted();
        let result = LabResult::Explained {
            predicted: verdict.predicted,
            positive: fitted.positive().map(|class| &fitted.labels()[class]),
            reasons: terminal::verdict_reasons(
                verdict.predicted,
                &verdict.prediction,
                verdict.explanation.as_ref(),
            ),
        };
        let name = file.as_ref().map_or(TRIAL_MODEL, |file| &file.path);
        commands.push(Step::new(Task::Classify).with([
            Setting::Model.to(name),
            Setting::Text.to(text),
            Setting::Explain.on(),
        ]));
        Ok(commands
            .iter()
            .map(|command| self.shell.step(command))
            .fold(Reply::new(result), Reply::with_command))
    }

    fn columns(&self, mail: &[Chosen]) -> Result<Reply, Failure> {
        let mut options = self.options()?;
        options.text_column = Some("1".into());
        let read =
            |source: Source| spamlab::read_unlabelled([source.labelled("any")], &options).ok();
        let names = self
            .sources(mail)
            .into_iter()
            .filter_map(read)
            .flat_map(|mut read| read.notes.readings.remove(0).columns);
        Ok(Reply::new(LabResult::Columns { names: names.collect() }))
    }
}
