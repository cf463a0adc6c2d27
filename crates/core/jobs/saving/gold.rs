//! The gold standard on disk: one labelled message a line, in the order answered.

use std::collections::{BTreeSet, HashSet};
use std::mem::take;
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;
use serde::Deserialize;
use spamlab_common::Random;
use spamlab_corpus::{Label, Message};

use crate::disk::files::read_so_far;
use crate::disk::lock::Lock;
use crate::{
    Access, Content, Error, ErrorKind, Messages, Notes, Options, OutputFile, Result, Source,
};

/// A random sample that a person is labelling, and the file that holds their answers so far.
/// A *place* is a position in the sample.
pub struct GoldStandard {
    sample: Vec<Message>,
    file: OutputFile,
    access: Access,
    _lock: Lock,
    /// Each answer's place, and its line. An earlier run's lines are kept as they are.
    lines: Vec<(usize, String)>,
}

/// What resuming needs of an answer.
#[derive(Deserialize)]
struct Line {
    #[serde(default)]
    id: serde_json::Value,
    text: String,
    sender: Option<String>,
    #[serde(rename = "label")]
    _label: String,
}

impl Line {
    /// Whether an earlier release may have read `message` as this, though the text is another.
    fn is_earlier_reading_of(&self, message: &Message) -> bool {
        let shares_most_words = || {
            let [then, now] = [&self.text, &message.text]
                .map(|text| HashSet::<&str>::from_iter(text.split_whitespace()));
            2 * then.intersection(&now).count() >= then.len().min(now.len())
        };
        self.id == *message.id
            && (self.sender.is_some() && self.sender == message.sender || shares_most_words())
    }
}

impl GoldStandard {
    /// Reads the mail, and draws `size` of its messages. It starts the file, or resumes one that holds
    /// only this mail. The file may not be among the `sources`, nor open in another run.
    ///
    /// The messages that already have an answer are always in the sample. The draw goes by the
    /// texts, so it changes when a later release reads any mail better.
    pub fn read(
        path: impl AsRef<Path>,
        sources: Vec<Source>,
        size: usize,
        options: &Options,
    ) -> Result<(GoldStandard, Notes)> {
        let inputs = sources.iter().map(|source| source.path().to_owned()).collect_vec();
        let Messages { list: mut messages, notes, origin, .. } =
            crate::read_unlabelled(sources, options)?;
        if messages.is_empty() {
            let advice = "there are no messages to label. Name a mailbox or a table";
            return Err(Error::new(ErrorKind::Unsuitable, advice));
        }
        // Sorted first, so that the draw depends on content and seed alone.
        messages.sort_by(|a, b| (&a.text, &a.id).cmp(&(&b.text, &b.id)));
        Random::new(options.seed, "gold standard").shuffle(&mut messages);
        let file = OutputFile::claim(&path, true, &inputs)?;
        let lock = file.lock(Duration::ZERO)?;
        let mut lines = answers_in(path.as_ref(), &messages)?;

        let mut drawn: BTreeSet<usize> = lines.iter().map(|&(position, _)| position).collect();
        let unanswered = (0..messages.len()).filter(|position| !drawn.contains(position));
        drawn.extend(unanswered.take(size.saturating_sub(lines.len())).collect_vec());
        lines.iter_mut().for_each(|(position, _)| *position = drawn.range(..*position).count());
        let sample = drawn.into_iter().map(|position| take(&mut messages[position])).collect();
        Ok((GoldStandard { sample, file, access: Access::to(&origin), _lock: lock, lines }, notes))
    }

    /// The messages to label, in the order to show them.
    pub fn sample(&self) -> &[Message] {
        &self.sample
    }

    /// The places that have a label, in the order answered.
    pub fn answered(&self) -> Vec<usize> {
        self.lines.iter().map(|&(place, _)| place).collect()
    }

    /// The first place, from `start` on, that has no label.
    pub fn next_from(&self, start: usize) -> Option<usize> {
        (start..self.sample.len()).find(|&place| !self.has(place))
    }

    /// Gives a label in place of any earlier one, or takes it back with `None`. It is saved at once.
    pub fn set(&mut self, place: usize, label: Option<&Label>) -> Result<()> {
        if label.is_none() && !self.has(place) {
            return Ok(());
        }
        self.lines.retain(|&(own, _)| own != place);
        if let Some(label) = label {
            let message = self.sample[place].clone().labelled(label.as_str());
            self.lines.push((place, spamlab_ingest::message_json(&message, None)));
        }
        // Rewritten whole, since an append can be cut in the middle of a line.
        let lines = String::from_iter(self.lines.iter().flat_map(|(_, line)| [line, "\n"]));
        self.file.write(Content::of(self.access, lines))
    }

    fn has(&self, place: usize) -> bool {
        self.lines.iter().any(|&(own, _)| own == place)
    }
}

/// Each line of the file so far, with the position of its message among `messages`.
fn answers_in(path: &Path, messages: &[Message]) -> Result<Vec<(usize, String)>> {
    let name = path.display();
    let refusal = |cause: String| Error::new(ErrorKind::Output, cause);
    let content = read_so_far(path).map_err(|cause| {
        refusal(format!("cannot resume {name}. Choose another output: {cause}"))
    })?;
    let mut answers = Vec::new();
    let mut is_answered = vec![false; messages.len()];
    for (text, number) in content.lines().zip(1..).filter(|(text, _)| !text.trim().is_empty()) {
        let line: Line = serde_json::from_str(text).map_err(|_| {
            refusal(format!(
                "{name}:{number} is not a labelled message, so this is no gold standard to resume. \
                 Choose another output"
            ))
        })?;
        let unanswered = || (0..messages.len()).filter(|&position| !is_answered[position]);
        let position = unanswered()
            .find(|&position| messages[position].text == line.text)
            .or_else(|| {
                unanswered().find(|&position| line.is_earlier_reading_of(&messages[position]))
            })
            .ok_or_else(|| {
                refusal(format!(
                    "{name}:{number} is not in this mail. To resume, give the same mail as before; \
                     otherwise choose another output"
                ))
            })?;
        is_answered[position] = true;
        answers.push((position, text.to_owned()));
    }
    Ok(answers)
}
