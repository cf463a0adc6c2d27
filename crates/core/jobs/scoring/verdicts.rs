//! One verdict a message, and the files that hold them.

use serde::Serialize;
use spamlab_classifier::{Explanation, Prediction};
use spamlab_corpus::{Label, Meaning, Message, ReadingKind};
use spamlab_evaluator::{Answer, Answers};
use spamlab_ingest::{TableFormat, write_csv};

use crate::{Access, Content, to_json_line};

/// What a model said about one message. As JSON it is a line of the command's predictions.
#[derive(Clone, Debug, Serialize)]
pub struct Verdict<'a> {
    /// The message's id.
    pub id: &'a str,
    /// Its true label, where it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<&'a Label>,
    /// What that label means where its name does not show it, so that scoring finds the positive one.
    #[serde(skip_serializing_if = "Option::is_none")]
    label_means: Option<&'static str>,
    /// The model's label.
    pub predicted: &'a Label,
    /// The positive label's lead. With no positive label, the winner's.
    pub score: f64,
    /// On every verdict of a run that leaked: whether the model had seen this message or a copy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leaked: Option<bool>,
    /// The message had nothing in common with training, so this is a guess.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub no_shared_words: bool,
    /// For raw mail, the reading that decided, if that was not its usual text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reading: Option<ReadingKind>,
    /// The evidence, where it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    /// The same verdict as the classifier gave it.
    #[serde(skip)]
    pub prediction: Prediction,
    /// The message itself.
    #[serde(skip)]
    pub message: &'a Message,
}

impl<'a> Verdict<'a> {
    pub(crate) fn new(
        message: &'a Message,
        labels: &'a [Label],
        prediction: Prediction,
    ) -> Verdict<'a> {
        Verdict {
            id: &message.id,
            label: message.label.as_ref(),
            label_means: message
                .label
                .as_ref()
                .and_then(Label::stated_meaning)
                .map(Meaning::as_str),
            predicted: &labels[prediction.class],
            score: prediction.score,
            leaked: None,
            no_shared_words: prediction.no_evidence,
            reading: prediction.reading,
            explanation: None,
            prediction,
            message,
        }
    }

    pub(crate) fn of(answers: &'a Answers, answer: &Answer, any_leaked: bool) -> Verdict<'a> {
        let message = &answers.dataset().messages()[answer.row];
        let verdict = Verdict::new(message, answers.labels(), answer.prediction);
        Verdict { leaked: any_leaked.then_some(answer.leaked), ..verdict }
    }

    fn cells(&self, with_meaning: bool) -> Vec<String> {
        let label = self.label.map(Label::to_string).unwrap_or_default();
        let mut cells =
            vec![self.id.to_owned(), label, self.predicted.to_string(), self.score.to_string()];
        cells.extend(self.leaked.map(|leaked| leaked.to_string()));
        cells.extend(with_meaning.then(|| self.label_means.unwrap_or_default().to_owned()));
        cells
    }
}

/// Verdicts as a table that [`crate::read_predictions`] reads.
pub fn verdict_table<'a>(
    verdicts: impl AsRef<[Verdict<'a>]> + Send + 'a,
    access: Access,
    format: TableFormat,
) -> Content<'a> {
    Content::new(access, move |out| {
        let verdicts = verdicts.as_ref();
        match format {
            TableFormat::Csv => {
                let mut header = vec!["id", "label", "predicted", "score"];
                header.extend(verdicts.iter().any(|one| one.leaked.is_some()).then_some("leaked"));
                let with_meaning = verdicts.iter().any(|one| one.label_means.is_some());
                header.extend(with_meaning.then_some("label_means"));
                write_csv(out, &header, &mut verdicts.iter().map(|one| one.cells(with_meaning)))
            }
            TableFormat::Jsonl => {
                verdicts.iter().try_for_each(|verdict| writeln!(out, "{}", to_json_line(verdict)))
            }
        }
    })
}
