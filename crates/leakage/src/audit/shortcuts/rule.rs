//! A rule of one condition that predicts a label.

/// A rule is a shortcut when the mean of its recall and its specificity reaches this.
const LEAST_QUALITY: f64 = 0.9;
/// With fewer messages on either side, some word matches the labels by chance.
pub(super) const FEWEST_MESSAGES: usize = 10;

/// "The message is `class` exactly when `condition` holds", and how well that does.
pub(super) struct Rule {
    pub(super) condition: String,
    pub(super) class: usize,
    pub(super) matches: usize,
    pub(super) hits: usize,
    pub(super) quality: f64,
    pub(super) example: usize,
}

/// `None` unless the condition is a shortcut.
pub(super) fn rule(
    sizes: &[usize],
    class: usize,
    (matches, hits, example): (usize, usize, usize),
    condition: impl FnOnce() -> String,
) -> Option<Rule> {
    let (own, others) = (sizes[class], sizes.iter().sum::<usize>() - sizes[class]);
    let quality = (hits as f64 / own as f64 + 1.0 - (matches - hits) as f64 / others as f64) / 2.0;
    (own.min(others) >= FEWEST_MESSAGES && quality >= LEAST_QUALITY).then(|| Rule {
        condition: condition(),
        class,
        matches,
        hits,
        quality,
        example,
    })
}
