//! A team's attempt at a challenge. Unlike any other job it can learn from every column, as the
//! usual pipeline does, so that the planted leaks fool it. Its estimate is checked for nothing.

use serde::Serialize;
use spamlab_challenge::Columns;
use spamlab_corpus::{Corpus, Message};
use spamlab_ingest::{Source, write_csv};
use spamlab_splitter::Dataset;
use ts_rs::TS;

use crate::jobs::scoring::splits::Splits;
use crate::{
    Access, By, Content, Mail, Model, Notes, Options, Result, Task, read, read_unlabelled, split,
    train,
};

/// The learners' training table, as a team chose to use it.
pub struct Attempt {
    mail: Mail,
    columns: Columns,
    options: Options,
    /// What was read, and any warnings.
    pub notes: Notes,
}

/// How an attempt does on rows of its own training table.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Estimate {
    /// The rows that were tested on.
    pub tested: usize,
    /// How many of those it got right.
    pub right: usize,
    /// Their share.
    pub accuracy: f64,
}

impl Attempt {
    /// It learns from the text and from `columns`. [`Options::drop_copies`] keeps the rows that
    /// [`split`] would.
    pub fn new(training: Source, columns: Vec<String>, options: &Options) -> Result<Attempt> {
        let name = training.to_string();
        let mut mail = read([training], options)?;
        let notes = mail.notes(Task::Inspect);
        if options.drop_copies {
            let sides = split(&mail, &Options { by: By::Similar, ..options.clone() })?;
            let kept = sides.train.messages().chain(sides.test.messages()).cloned().collect();
            let as_read = Options { remove: Vec::new(), ..options.clone() };
            mail = read([Source::from_messages(&name, kept)], &as_read)?;
        }
        let columns = Columns::new(columns, mail.dataset().messages());
        Ok(Attempt { mail, columns, options: options.clone(), notes })
    }

    /// Its accuracy on the splits that [`crate::evaluate`] would make.
    pub fn estimate(&self) -> Result<Estimate> {
        let splits = Splits::new(&self.mail, &self.options.plan(Task::Evaluate)?)?.list;
        let (mut tested, mut right) = (0, 0);
        for (split, step) in splits.iter().zip(1..) {
            self.options.progress().stage("training and testing", step, splits.len());
            let model = self.trained_on(split.train.messages())?;
            let test = self.with_columns(split.test.messages());
            let said = model.fitted().classify(&test, None).into_iter();
            let labels = said.map(|prediction| &model.fitted().labels()[prediction.class]);
            right +=
                labels.zip(&test).filter(|(said, own)| own.label.as_ref() == Some(said)).count();
            tested += test.len();
        }
        Ok(Estimate { tested, right, accuracy: right as f64 / tested as f64 })
    }

    /// The file to hand in: its verdicts on the `sealed` table after training on all its rows.
    pub fn entry(&self, sealed: Source, claimed: f64) -> Result<Content<'static>> {
        let model = self.trained_on(self.mail.dataset().messages().iter())?;
        let sealed = self.with_columns(read_unlabelled([sealed], &self.options)?.list.iter());
        let verdicts = model.classify(&sealed, &self.options);
        let rows = verdicts.iter().map(|one| {
            [one.id, one.predicted.as_str(), &claimed.to_string()].map(str::to_owned).to_vec()
        });
        let mut rows = Vec::from_iter(rows).into_iter();
        let header = ["id", "predicted", "claimed"];
        Ok(Content::new(Access::Shared, move |out| write_csv(out, &header, &mut rows)))
    }

    fn trained_on<'a>(&self, messages: impl Iterator<Item = &'a Message>) -> Result<Model> {
        let corpus = Corpus::new(self.with_columns(messages))?;
        train(&Dataset::new(corpus, self.options.settings()).train_on_all(), &self.options)
    }

    fn with_columns<'a>(&self, messages: impl Iterator<Item = &'a Message>) -> Vec<Message> {
        messages.map(|message| self.columns.added_to(message)).collect()
    }
}
