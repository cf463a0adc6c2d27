//! A split as dots to draw: a sample of its messages, and the neighbour that answered each test one.

use std::collections::HashSet;

use itertools::Itertools;
use serde::Serialize;
use spamlab_classifier::Repeated;
use spamlab_evaluator::{Error, Recipe, leaky};
use spamlab_splitter::{Part, Train};
use ts_rs::TS;

/// About this many messages are drawn, besides their neighbours.
const MOST_DOTS: usize = 160;
const MOST_OF_A_FAMILY: usize = 8;

/// One message on one side. A message that is on both has two dots.
#[derive(Debug, Serialize, TS)]
pub struct PictureDot {
    /// Its row in the dataset.
    pub row: usize,
    /// Its family.
    pub family: usize,
    /// For a test message: the row of its nearest neighbour, if any, and whether its verdict is right.
    pub answer: Option<(Option<usize>, bool)>,
}

/// Every picture of one dataset has the same sample, so that a dot can move from one to the next.
pub fn picture(
    recipe: &Recipe<Repeated>,
    train: &Train,
    test: &Part,
) -> Result<Vec<PictureDot>, Error> {
    let dataset = train.dataset();
    let family = |row: usize| dataset.families().of(row);
    let families = dataset.rows_by_family().into_iter().step_by(dataset.size().div_ceil(MOST_DOTS));
    let mut drawn: HashSet<usize> =
        families.flat_map(|rows| rows.into_iter().take(MOST_OF_A_FAMILY)).collect();

    let answers = leaky::unchecked(&recipe.fit(train)?, test)?;
    let tested = answers.list().iter().filter(|answer| drawn.contains(&answer.row)).map(|answer| {
        let neighbour = answer.prediction.neighbour.map(|stored| train.rows()[stored]);
        PictureDot {
            row: answer.row,
            family: family(answer.row),
            answer: Some((neighbour, answer.is_right())),
        }
    });
    let mut dots = tested.collect_vec();
    drawn.extend(dots.iter().filter_map(|dot| dot.answer?.0));
    let trained = train.rows().iter().filter(|row| drawn.contains(row));
    dots.extend(trained.map(|&row| PictureDot { row, family: family(row), answer: None }));
    Ok(dots)
}
