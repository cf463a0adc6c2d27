//! Reads new mail the way that a model's own mail was read.

use spamlab_common::{Setting, advice};
use spamlab_ingest::{Source, Tags};

use super::Model;
use crate::jobs::reading::builtin::resolved;
use crate::jobs::reading::messages::Reader;
use crate::{Error, Label, Mail, Messages, Options, Purpose, Result};

impl Model {
    /// Reads mail to classify the way its own was read, except where the options say otherwise.
    pub fn read_new(
        &self,
        sources: impl IntoIterator<Item: Into<Source>>,
        options: &Options,
    ) -> Result<Messages> {
        Ok(self.read(&resolved(sources), true, options)?.0)
    }

    /// Likewise, labelled mail to score it on: pass `mail.dataset().test_on_all()` to
    /// [`Model::evaluate`].
    pub fn read_test(
        &self,
        sources: impl IntoIterator<Item: Into<Source>>,
        options: &Options,
    ) -> Result<Mail> {
        let sources = resolved(sources);
        let (messages, used) = self.read(&sources, false, options)?;
        if options.redact
            && messages.origin.is_mailbox
            && !self.fitted.labels().iter().all(Label::is_spam_or_ham)
        {
            return Err(Error::usage(advice![
                "this model's labels may be the names of private folders, and cannot be redacted. \
                 Give its training mail with ",
                Setting::Train,
                " instead",
            ]));
        }
        Mail::of(Purpose::Testing, messages, sources, &used)
    }

    /// The column that it reads in any table that has one of that name.
    pub fn text_column(&self) -> Option<&str> {
        self.reading.text_column.as_deref()
    }

    /// Also returns the options that the mail was read with in the end.
    fn read(
        &self,
        sources: &[Source],
        labels_optional: bool,
        given: &Options,
    ) -> Result<(Messages, Options)> {
        let (own, settings) = (&self.reading, self.fitted.seen().settings());
        if given.headers && !settings.headers {
            return Err(Error::usage(advice![
                "this model was trained without ",
                Setting::Headers,
                ", and cannot use them. Leave the flag out, or train again with it",
            ]));
        }
        if !(given.drop_headers.is_empty() && given.keep_headers.is_empty()) {
            return Err(Error::usage(advice![
                "a model reads the headers that it was trained on. Give ",
                Setting::DropHeader,
                " and ",
                Setting::KeepHeader,
                " when training",
            ]));
        }
        let used = Options {
            headers: settings.headers,
            similarity: settings.similarity,
            encoding: given.encoding.clone().or(own.encoding.clone()),
            ..given.clone()
        };
        let mut reader = Reader::new(&used);
        reader.header_rule = own.headers.clone();
        reader.removed.extend_from_slice(&own.removed);
        reader.settings.labels_optional = labels_optional;
        if !self.fitted.seen().text_rules().removes_tags() {
            reader.settings.tags = Tags::RemovedFromRawMail;
        }
        reader.settings.trained_text_column = own.text_column.clone();
        reader.settings.trained_label_column = own.label_column.clone();
        let mut messages = reader.read(sources)?;
        if let (Some(name), None) = (&own.encoding, &given.encoding) {
            messages.notes.guess(format!("encoding {name}, as in training"));
        }
        Ok((messages, used))
    }
}
