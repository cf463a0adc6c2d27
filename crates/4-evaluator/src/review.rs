//! Another tool's predictions, checked against the split that it was trained and tested on.

use itertools::Itertools;
use spamlab_corpus::Label;
use spamlab_splitter::Split;

use crate::marking::Scorer;
use crate::nearest::nearest_in_training;
use crate::{
    Accuracy, Band, Claim, Claims, Contender, Error, MeasureSettings, Outcomes, Report, Review,
    Standing, share_where,
};

/// The last band holds only messages with exactly the same words.
const BAND_EDGES: [f64; 7] = [0.0, 0.2, 0.4, 0.6, 0.8, 1.0, 1.0];

impl Accuracy {
    fn of(claims: &[&Claim]) -> Accuracy {
        let right = share_where(claims, |claim| claim.label == claim.predicted);
        Accuracy { messages: claims.len(), accuracy: (!claims.is_empty()).then_some(right) }
    }
}

impl Review {
    /// Scores each set of predictions, with each family counted once and leaks marked. Each has one
    /// row for each of the split's test rows, in their order.
    pub fn of(
        all: &[Claims],
        split: &Split,
        positive: Option<&Label>,
        options: &MeasureSettings,
    ) -> Result<Vec<Contender>, Error> {
        let rows = split.test.rows();
        if let Some(claims) = all.iter().find(|claims| claims.rows.len() != rows.len()) {
            return Err(Error::Mismatch(format!("{} is not of this test set", claims.name)));
        }
        let leaked =
            split.test.copies_in(split.train.seen()).iter().map(Option::is_some).collect_vec();
        let nearest = nearest_in_training(split)?;
        let similarities = nearest.iter().map(|one| one.map_or(0.0, |one| one.1)).collect_vec();
        let relatives = split.test.relatives_in(split.train.seen());
        let is_clean = relatives.in_training.iter().map(|is_related| !is_related).collect_vec();
        let clusters = split.test.clusters();
        let mut contenders = Claims::score(all, |place| clusters[place], positive, options)?;
        for (Contender { report, outcomes, .. }, claims) in contenders.iter_mut().zip(all) {
            report.review = Some(Review {
                clean: clean(outcomes, &is_clean, options).map(Box::new),
                is_clean: is_clean.clone(),
                by_similarity: bands(claims, &similarities, &report.labels),
            });
            report.mark_leaks(claims.verdicts(&leaked), split.is_in_time_order(), Scorer::Theirs);
        }
        Ok(contenders)
    }
}

fn clean(outcomes: &Outcomes, is_clean: &[bool], options: &MeasureSettings) -> Option<Report> {
    let report = outcomes.only(|place| is_clean[place])?.report(options);
    Some(Report {
        standing: Standing::HeldOut,
        leaked: Some(false),
        leaked_messages: Some(0),
        ..report
    })
}

fn bands(claims: &Claims, similarities: &[f64], labels: &[Label]) -> Vec<Band> {
    let band = |&[from, to]: &[f64; 2]| {
        let is_in = |own: f64| own == from || (from..to).contains(&own);
        let inside = claims.rows.iter().zip(similarities).filter(|(_, own)| is_in(**own));
        let inside: Vec<&Claim> = inside.map(|(claim, _)| claim).collect();
        let of_label = |label: &Label| {
            let claims = inside.iter().copied().filter(|claim| claim.label == *label);
            (label.clone(), Accuracy::of(&claims.collect_vec()))
        };
        let per_label = labels.iter().map(of_label).collect();
        Band { from, to, all: Accuracy::of(&inside), per_label }
    };
    BAND_EDGES.array_windows().map(band).collect()
}
