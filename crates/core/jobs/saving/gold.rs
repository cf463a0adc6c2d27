//! The gold standard on disk: one labelled message a line, in the order answered.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use spamlab_advice::{Setting, advice};
use spamlab_corpus::{Label, Message};
use spamlab_random::Random;
use spamlab_versions::TextRules;

use crate::disk::files::read_so_far;
use crate::disk::lock::Lock;
use crate::jobs::reading::builtin::resolved;
use crate::jobs::reading::messages::Reader;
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

#[derive(Deserialize)]
struct Line {
    text: String,
    #[serde(rename = "label")]
    _label: String,
}

impl GoldStandard {
    /// Reads the mail, and [opens](GoldStandard::open) the file on it. A file that an earlier release
    /// started goes on with the texts that that release read, since they decide the sample.
    pub fn read(
        path: impl AsRef<Path>,
        sources: Vec<Source>,
        size: usize,
        options: &Options,
    ) -> Result<(GoldStandard, Notes)> {
        let inputs = Vec::from_iter(sources.iter().map(|source| source.path().to_owned()));
        let sources = resolved(sources);
        let open = |text_rules| {
            let mut reader = Reader::new(options)?;
            (reader.settings.labels_optional, reader.settings.text_rules) = (true, text_rules);
            let Messages { list, notes, origin, .. } = reader.read(&sources)?;
            let gold = GoldStandard::open(&path, list, size, &inputs, options)?;
            Ok((GoldStandard { access: Access::to(&origin), ..gold }, notes))
        };
        let [newest, earlier @ ..] = TextRules::NEWEST_FIRST;
        open(newest).or_else(|error| {
            let is_started = read_so_far(path.as_ref()).is_ok_and(|content| !content.is_empty());
            earlier
                .into_iter()
                .filter(|_| is_started)
                .map(open)
                .find(Result::is_ok)
                .unwrap_or(Err(error))
        })
    }

    /// Draws `size` of the messages. It starts the file, or resumes one whose every message is in
    /// that sample. The file may not be among `inputs`, nor open in another run.
    pub fn open(
        path: impl AsRef<Path>,
        mut messages: Vec<Message>,
        size: usize,
        inputs: &[PathBuf],
        options: &Options,
    ) -> Result<GoldStandard> {
        if messages.is_empty() {
            let advice = "there are no messages to label. Name a mailbox or a table";
            return Err(Error::new(ErrorKind::Unsuitable, advice));
        }
        // Sorted first, so that the draw depends on content and seed alone.
        messages.sort_by(|a, b| (&a.text, &a.id).cmp(&(&b.text, &b.id)));
        Random::new(options.seed, "gold standard").shuffle(&mut messages);
        messages.truncate(size);
        let file = OutputFile::claim(&path, true, inputs)?;
        let mut gold = GoldStandard {
            sample: messages,
            _lock: file.lock(Duration::ZERO)?,
            file,
            access: Access::Private,
            lines: Vec::new(),
        };
        gold.resume(path.as_ref())?;
        Ok(gold)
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

    fn resume(&mut self, path: &Path) -> Result<()> {
        let name = path.display();
        let content = read_so_far(path).map_err(|cause| {
            Error::new(
                ErrorKind::Output,
                format!("cannot resume {name}. Choose another output: {cause}"),
            )
        })?;
        for (line, number) in content.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
            let Ok(Line { text, .. }) = serde_json::from_str(line) else {
                return Err(Error::new(
                    ErrorKind::Output,
                    format!(
                        "{name}:{number} is not a labelled message, so this is no gold standard to \
                     resume. Choose another output"
                    ),
                ));
            };
            let is_free_match =
                |&place: &usize| self.sample[place].text == text && !self.has(place);
            let Some(place) = (0..self.sample.len()).find(is_free_match) else {
                return Err(Error::new(
                    ErrorKind::Output,
                    advice![
                        format!(
                            "{name}:{number} is not in this sample. To resume, give the same mail, "
                        ),
                        Setting::Seed,
                        " and sample size as before; otherwise choose another output",
                    ],
                ));
            };
            self.lines.push((place, line.to_owned()));
        }
        Ok(())
    }
}
