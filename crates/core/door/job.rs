use std::sync::Arc;

use spamlab_classifier::{Classifier, Learner};
use spamlab_common::{Advice, Setting, Step, Task, advice};
use spamlab_leakage::REMEMBERS;
use spamlab_report::html::PageSettings;

use super::plan::Plan;
use crate::jobs::challenge::grade_in_round;
use crate::jobs::teaching::{leaks, leaks_of_learner};
use crate::*;

/// Some work with its options, checked once as it is made.
///
/// ```
/// use spamlab::{Job, MailSources, Options, Standing, Work};
///
/// let work = Work::Evaluate(MailSources { mail: vec!["builtin".into()], test: None });
/// let outcome = Job::new(work, &Options::default())?.run(&mut ())?;
/// assert_eq!(outcome.standing(), Some(Standing::HeldOut));
/// # Ok::<(), spamlab::Error>(())
/// ```
pub struct Job {
    work: Work,
    plan: Plan,
    command: Step,
}

/// What a running job asks of the program around it. `()` is a host that does nothing.
pub trait Host {
    /// Gets the notes on each input as soon as it is read, since they may explain a later error.
    fn tell(&mut self, _: &Notes) {}

    /// Reads the job's mail. The key stands for every setting that affects reading, so a host may
    /// return the mail that it read before from the same sources with the same key.
    fn mail(&mut self, _key: &str, read: &dyn Fn() -> Result<Mail>) -> Result<Arc<Mail>> {
        read().map(Arc::new)
    }
}

impl Host for () {}

impl Job {
    /// Refuses settings that are out of range, that conflict, or that are not this work's.
    pub fn new(work: Work, options: &Options) -> Result<Job> {
        let step = work.step();
        if let Some(other) = options.given().into_iter().find(|&setting| !step.task.takes(setting))
        {
            return Err(Error::usage(advice![
                other,
                " has no effect on ",
                step.task.name(),
                ". Leave it out"
            ]));
        }
        let inputs: Vec<Setting> = step.choices.iter().map(|choice| choice.setting).collect();
        let plan = Plan::new(step.task, &inputs, options)?;
        let mut command = step.with(options.choices());
        if command.task == Task::NewChallenge {
            // Learners may be watching, and the seed gives the answers away.
            command = command.without(Setting::Seed);
        }
        Ok(Job { work, plan, command })
    }

    /// Reads its inputs, and does the work.
    pub fn run(self, host: &mut dyn Host) -> Result<Outcome> {
        self.run_with(None::<Classifier>, host)
    }

    /// The same, where [`Work::Evaluate`] and [`Work::Leaks`] use a `learner` of your own.
    pub fn run_with<L>(self, learner: Option<L>, host: &mut dyn Host) -> Result<Outcome>
    where
        L: Learner<Predictor: 'static> + Clone,
    {
        let Job { work, plan, command } = self;
        let mut run = RunningJob {
            host,
            options: Options::clone(&plan),
            is_redacted: plan.redact,
            command,
            notes: Notes::default(),
            warnings: Vec::new(),
            mail: None,
            access: Access::Private,
        };
        let mut result = run.work(work, &plan, learner)?;
        // A saved model's training mail is not at hand, so its fixes cannot name all the mail.
        let is_saved = run.command.choices.iter().any(|choice| choice.setting == Setting::Model);
        if let Some(mail) = run.mail.as_ref().filter(|_| !is_saved) {
            let request = mail.step(Task::Split);
            result.advice_on_scores().into_iter().for_each(|one| one.complete_from(&request));
        }
        run.warnings.extend(result.warnings());
        let advice = result.advice_mut().into_iter().chain(&mut run.warnings);
        advice.for_each(|advice| advice.reword(plan.syntax));
        let page = run.page_settings();
        let RunningJob { command, notes, warnings, mail, access, .. } = run;
        Ok(Outcome { result, notes, warnings, command, mail, access, page, plan })
    }
}

/// What a job gathers while it runs.
struct RunningJob<'a> {
    host: &'a mut dyn Host,
    /// Those that the mail is read with.
    options: Options,
    command: Step,
    is_redacted: bool,
    notes: Notes,
    warnings: Vec<Advice>,
    mail: Option<Arc<Mail>>,
    /// Who may read the files that it makes.
    access: Access,
}

impl RunningJob<'_> {
    fn work<L>(&mut self, work: Work, plan: &Plan, learner: Option<L>) -> Result<Product>
    where
        L: Learner<Predictor: 'static> + Clone,
    {
        Ok(match work {
            Work::Inspect(sources) => {
                let messages = inspect(sources, plan)?;
                self.notes = messages.notes.clone();
                Product::Messages(messages)
            }
            Work::Demo(sources) => Product::Story(demo(&*self.read(sources, None)?, plan)?),
            Work::Split(sources) => {
                let split = plan.split(&*self.read(sources, None)?)?;
                let summary = split.summary(plan.format);
                Product::Split(split, summary)
            }
            Work::Train(sources) => {
                Product::Model(plan.train(&self.read(sources, None)?.dataset().train_on_all())?)
            }
            Work::Evaluate(MailSources { mail, test }) => {
                let mail = self.read(mail, test)?;
                Product::Evaluation(match learner {
                    Some(learner) => plan.evaluate_learner(learner, &mail)?,
                    None => plan.evaluate(&mail)?,
                })
            }
            // The evidence for its mistakes quotes the model's training mail, so its files stay private.
            Work::EvaluateModel { model, test, .. } => {
                let mail = self.keep(model.read_test(test, plan)?.into());
                Product::Evaluation(plan.evaluate_model(&model, &mail.dataset().test_on_all())?)
            }
            Work::Compare(sources) => {
                Product::Comparison(plan.compare(&*self.read(sources, None)?)?)
            }
            Work::Score { predictions, split } => {
                let mail = split.map(|split| self.read(split.mail, split.test)).transpose()?;
                let mut all = Vec::new();
                for file in predictions {
                    let read = match &mail {
                        Some(mail) => read_predictions_on(file, mail, plan)?,
                        None => read_predictions(file, plan)?,
                    };
                    self.tell(read.notes.clone());
                    all.push(read);
                }
                match <[Predictions; 1]>::try_from(all) {
                    Ok([only]) => Product::Evaluation(plan.score(only)?),
                    Err(all) => Product::Comparison(plan.compare_predictions(all)?),
                }
            }
            Work::ScoreMatrix(file) => {
                let (evaluation, notes) = plan.score_matrix(file)?;
                self.tell(notes);
                self.access = Access::Shared;
                Product::Evaluation(evaluation)
            }
            Work::Audit(MailSources { mail, test }) => {
                Product::Audit(audit(&*self.read(mail, test)?, plan)?)
            }
            Work::Leaks(sources) => {
                let mail = self.read(sources, None)?;
                let run = |only| match learner.clone() {
                    Some(learner) => leaks_of_learner(learner, &mail, only, plan),
                    None => leaks(&mail, only, plan),
                };
                let mut names = plan.only.iter().map(String::as_str);
                let mut all = run(names.next())?;
                for name in names {
                    all.leaks.extend(run(Some(name))?.leaks);
                }
                self.warnings.extend(learner.filter(L::remembers).map(|_| REMEMBERS.into()));
                Product::Leaks(all)
            }
            Work::Workshop(sources) => {
                // So that a mailbox need not be read again to hide the names of its folders.
                self.options.redact = !plan.allow_private;
                let mail = self.read(sources, None)?;
                let lesson = lesson(&mail, plan)?;
                self.is_redacted |= lesson.is_redacted();
                self.warnings.extend(lesson.warning().map(Advice::from));
                Product::Lesson(lesson_page(lesson, &mail, &self.page_settings()))
            }
            Work::NewChallenge(sources) => {
                Product::Challenge(new_challenge(&*self.read(sources, None)?, plan)?)
            }
            Work::Grade { challenge, files, claims } => {
                Product::Grading(grade_in_round(challenge, files, claims, plan.round)?)
            }
        })
    }

    fn read(&mut self, sources: Vec<Source>, test: Option<Vec<Source>>) -> Result<Arc<Mail>> {
        let options = &self.options;
        let purpose = match self.command.task {
            Task::Audit => Purpose::Auditing,
            // Only the folds that choose a threshold need each label twice.
            Task::Train if options.max_false_positive_rate.is_none() => Purpose::KeepingAll,
            _ => Purpose::Scoring,
        };
        let key = format!(
            "{purpose:?} {:?} {:?} {}",
            options.reading_choices(),
            options.positive,
            options.redact
        );
        let mail = self
            .host
            .mail(&key, &|| Mail::read(purpose, sources.clone(), test.clone(), options))?;
        self.access = mail.access();
        Ok(self.keep(mail))
    }

    fn keep(&mut self, mail: Arc<Mail>) -> Arc<Mail> {
        self.tell(mail.notes(self.command.task));
        self.mail.insert(mail).clone()
    }

    fn tell(&mut self, mut notes: Notes) {
        notes.reword(self.options.syntax);
        self.host.tell(&notes);
        self.notes.append(notes);
    }

    fn page_settings(&self) -> PageSettings {
        let flag =
            if self.command.task == Task::Workshop { Setting::Output } else { Setting::Html };
        let mut command = self.command.clone().with([flag.to(PageSettings::REPRODUCED)]);
        if self.is_redacted {
            command.redact();
        }
        PageSettings {
            command: self.options.syntax.step(&command),
            redact: self.is_redacted,
            warnings: self.notes.warnings.iter().map(ToString::to_string).collect(),
        }
    }
}
