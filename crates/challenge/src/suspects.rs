//! What a team may suspect in the learners' tables, and the evidence for each. It needs none of the
//! instructor's files.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use spamlab_corpus::figures::{count, percent};
use spamlab_corpus::{Label, Message};
use spamlab_evaluator::share_where;
use spamlab_lesson::is_fit_to_project;
use ts_rs::TS;

use crate::disguise::{INNOCENT_COLUMN, later_column, tag_and_rest};
use crate::{Attempt, Columns, Error, Leak};

/// The names of the suspects that are not columns.
pub(crate) const TAG: &str = "marker";
pub(crate) const COPIES: &str = "copies";
const EXCERPT_LENGTH: usize = 60;

/// A column, a marker in the text, or repeated rows.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Suspect {
    /// A column's own name, or else `marker` or `copies`.
    pub name: String,
    /// Whether it is a column.
    pub is_column: bool,
    /// What it is, who fills it in, and when.
    pub key: [&'static str; 3],
    /// The leak that it is, or would be if it followed the label. `None` if it is innocent.
    pub leak: Option<Leak>,
    /// How it goes with the labels in the training table.
    pub evidence: String,
    /// Two rows that show it.
    pub example: Example,
}

/// A training row beside a new mail, or beside its own copy.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Example {
    /// The name of the cell in which they differ.
    pub cell: String,
    /// The two rows.
    pub rows: [ExampleRow; 2],
}

/// One side of an [`Example`].
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ExampleRow {
    /// `None` for a new mail.
    pub label: Option<Label>,
    /// Its value in the example's cell.
    pub value: String,
    /// The start of its text.
    pub text: String,
}

impl Suspect {
    /// The columns come first. `sealed` must not be empty, and `marked` must be in `training`.
    pub fn all_in(
        training: &[Message],
        sealed: &[Message],
        marked: &Label,
    ) -> Result<Vec<Suspect>, Error> {
        let mut names = Columns::names_in(training);
        names
            .extend(training.iter().any(|row| !value(row, TAG).is_empty()).then(|| TAG.to_owned()));
        // The new mail to show is one that, by its text alone, has the marked label too.
        let by_text = Attempt::new(training, &names, Default::default()).verdicts(sealed)?;
        let tables = LearnersTables { training, sealed, by_text, marked };
        Ok(names.into_iter().map(|name| tables.suspect(name)).chain(tables.copies()).collect())
    }
}

/// The leak that the suspect of this name stands for.
pub(crate) fn leak_called(name: &str) -> Option<Leak> {
    match name {
        TAG => Some(Leak::FilterTag),
        COPIES => Some(Leak::Oversampling),
        Columns::ID => Some(Leak::IdOrder),
        _ => later_column(name).map(|_| Leak::LaterColumn),
    }
}

pub(crate) fn key_of(name: &str) -> [&'static str; 3] {
    match name {
        TAG => ["A note in front of some texts", "An older filter", "At night, for the day's mail"],
        COPIES => {
            ["Rows that repeat a text", "A colleague, to even out the labels", "Before any test"]
        }
        Columns::ID => ["A running number", "The export program", "When a folder is exported"],
        Columns::SENDER => ["The sender's address", "The sender", "Before it is sent"],
        Columns::DATE => ["The time of sending", "The sender", "As it is sent"],
        INNOCENT_COLUMN => ["How many “!” the text has", "The mail server", "As the mail arrives"],
        _ => later_column(name).map_or(["Unknown"; 3], |meaning| {
            [meaning, "The help desk", "After someone has read the mail"]
        }),
    }
}

fn value(row: &Message, name: &str) -> String {
    if name == TAG { tag_and_rest(&row.text).0.to_owned() } else { Columns::cell(row, name) }
}

/// The best row to project is decent even if it is spam, and needs no special font.
fn fitness(row: &Message) -> impl Ord {
    let as_spam = Message::new("", &row.text).labelled("spam");
    (is_fit_to_project(&as_spam), row.text.is_ascii(), &row.id)
}

fn shown(row: &Message, name: &str) -> ExampleRow {
    let text = Message::new("", tag_and_rest(&row.text).1).excerpt(EXCERPT_LENGTH);
    ExampleRow { label: row.label.clone(), value: value(row, name), text }
}

struct LearnersTables<'a> {
    training: &'a [Message],
    sealed: &'a [Message],
    /// The id and the likely label of each sealed row.
    by_text: Vec<(String, Label)>,
    marked: &'a Label,
}

impl LearnersTables<'_> {
    fn suspect(&self, name: String) -> Suspect {
        let leak = leak_called(&name);
        let has_it = |row: &Message| !value(row, &name).is_empty();
        let is_marked = |row: &Message| row.label.as_ref() == Some(self.marked);
        let old =
            self.training.iter().max_by_key(|row| (is_marked(row), has_it(row), fitness(row)));
        // Some sealed rows have a leak added, only to show who follows it. Those are no new mail.
        let is_late = matches!(leak, Some(Leak::FilterTag | Leak::LaterColumn));
        let last_old_id = self.training.iter().map(|row| &row.id).max();
        let new = self.sealed.iter().zip(&self.by_text).max_by_key(|(row, (id, said))| {
            let is_as_it_arrived = value(row, TAG).is_empty() && has_it(row) != is_late;
            (is_as_it_arrived, Some(id) > last_old_id, said == self.marked, fitness(row))
        });
        let rows = [old, new.map(|(row, _)| row)];
        let rows = rows.map(|row| shown(row.expect("neither table is empty"), &name));
        let (marked, others): (Vec<_>, Vec<_>) =
            self.training.iter().partition(|row| is_marked(row));
        let label = self.marked;
        let evidence = if name == Columns::ID {
            let [marked, others] = [marked, others].map(|rows| {
                let ids = rows.iter().map(|row| &row.id).minmax().into_option();
                ids.map(|(lowest, highest)| format!("{lowest} to {highest}")).unwrap_or_default()
            });
            format!("In training, {label} has the ids {marked}. Other mail has {others}.")
        } else {
            let [marked, others] = [marked, others].map(|rows| percent(share_where(rows, has_it)));
            format!(
                "In training, {marked} of the {label} rows have it, and {others} of the others."
            )
        };
        let example = Example { cell: name.clone(), rows };
        Suspect { is_column: name != TAG, key: key_of(&name), leak, evidence, example, name }
    }

    fn copies(&self) -> Option<Suspect> {
        let by_text = self.training.iter().into_group_map_by(|row| &row.text);
        let repeated = by_text.values().filter(|rows| rows.len() > 1);
        let rows = repeated.max_by_key(|rows| fitness(rows[0]))?;
        let [copies, all] = [self.training.len() - by_text.len(), self.training.len()].map(count);
        Some(Suspect {
            name: COPIES.into(),
            is_column: false,
            key: key_of(COPIES),
            leak: leak_called(COPIES),
            evidence: format!("In training, {copies} of the {all} rows repeat another row."),
            example: Example {
                cell: Columns::ID.into(),
                rows: [rows[0], rows[1]].map(|row| shown(row, Columns::ID)),
            },
        })
    }
}
