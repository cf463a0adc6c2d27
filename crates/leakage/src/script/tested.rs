use std::sync::OnceLock;

use spamlab_evaluator::{Claim, Claims, Error, MeasureSettings, Report};
use spamlab_splitter::{Dataset, Split};

use crate::Suspects;

/// The mail that a script trained and tested on, and its folds. It serves every model on them.
pub struct Tested {
    /// `None` if no text is known.
    dataset: Option<Dataset>,
    /// `None` for a fold with no known text on one side.
    splits: Vec<Option<Split>>,
    suspects: OnceLock<Suspects>,
}

/// One of the script's own predictions.
pub struct TestedRow {
    /// `None` for a row that is not a known text.
    pub row: Option<usize>,
    /// The verdict and the true label.
    pub claim: Claim,
    /// Whether the model had seen it, or a near copy.
    pub leaked: bool,
}

impl Tested {
    /// Each fold is its training rows and its test rows, which may overlap.
    pub fn new(dataset: Option<Dataset>, folds: &[[Vec<usize>; 2]]) -> Tested {
        let split = |sides: &[Vec<usize>; 2]| {
            let dataset = dataset.as_ref()?;
            let [train, test] = sides.each_ref().map(|rows| {
                let rows = foldhash::HashSet::from_iter(rows.iter().copied());
                dataset.select(|row| rows.contains(&row))
            });
            (!train.is_empty() && !test.is_empty()).then(|| Split::of(train, test))
        };
        Tested { splits: folds.iter().map(split).collect(), dataset, suspects: OnceLock::new() }
    }

    /// For each fold, the test rows that have a near copy in training.
    pub fn copies(&self) -> Vec<Vec<usize>> {
        let copies = |split: &Split| {
            let found = split.test.copies_in(split.train.seen());
            let rows = split.test.rows().iter().zip(found.iter());
            rows.filter_map(|(&row, copy)| copy.and(Some(row))).collect()
        };
        self.splits.iter().map(|split| split.as_ref().map(copies).unwrap_or_default()).collect()
    }

    /// The report on a model's predictions. It has risks only if every row is a known text.
    pub fn report(&self, tested: Vec<TestedRow>) -> Result<Report, Error> {
        let measures = MeasureSettings::default();
        let rows = Vec::from_iter(tested.iter().map(|one| one.row));
        let leaked = Vec::from_iter(tested.iter().map(|one| one.leaked));
        let claims = [Claims {
            name: String::new(),
            rows: tested.into_iter().map(|one| one.claim).collect(),
        }];
        let known = self.dataset.as_ref().map_or(0, |dataset| dataset.messages().len());
        let group = |place: usize| match self.dataset.as_ref().zip(rows[place]) {
            Some((dataset, row)) => dataset.groups().of(row),
            None => known + place,
        };
        let scored = Claims::score_in_groups(&claims, group, None, &measures)?.remove(0);
        let mut report = scored.report;
        claims[0].mark(&mut report, &leaked);
        let rows: Option<Vec<usize>> = rows.into_iter().collect();
        if let Some((dataset, rows)) = self.dataset.as_ref().zip(rows) {
            let suspects = self.suspects.get_or_init(|| Suspects::across_splits(dataset));
            let mut check = suspects.check(Vec::new());
            self.splits.iter().flatten().for_each(|split| check.add_split(split));
            report.risks = check.risks(&report, &scored.outcomes, &rows, &measures);
        }
        Ok(report)
    }
}
