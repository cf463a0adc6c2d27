//! The one place where a report is marked as leaked, whoever made its verdicts.

use std::collections::BTreeMap;

use spamlab_corpus::Label;

use crate::{Report, Scorer, SeenAndUnseen, Warning};

impl Report {
    /// Takes each message's label, whether its verdict was right, and whether it had leaked.
    pub(crate) fn mark_leaks<'a>(
        &mut self,
        verdicts: impl Iterator<Item = (&'a Label, bool, bool)>,
        in_time_order: bool,
        are_ours: bool,
    ) {
        let empty = |label: &Label| (label.clone(), SeenAndUnseen::default());
        let mut by_label: BTreeMap<_, _> = self.labels.iter().map(empty).collect();
        for (label, is_right, has_leaked) in verdicts {
            let Some(sides) = by_label.get_mut(label) else { continue };
            let tally = if has_leaked { &mut sides.seen } else { &mut sides.unseen };
            tally.messages += 1;
            tally.correct += u64::from(is_right);
        }
        let (leaked, messages) =
            (by_label.values().map(|sides| sides.seen.messages).sum(), self.messages);
        (self.leaked, self.leaked_messages) = (Some(leaked > 0), Some(leaked));
        if leaked > 0 {
            let right: u64 = by_label.values().map(|sides| sides.unseen.correct).sum();
            let is_whole = by_label
                .values()
                .all(|sides| sides.seen.messages == 0 || sides.unseen.messages > 0);
            let clean = is_whole.then(|| right as f64 / (messages - leaked) as f64);
            let source = if are_ours { Scorer::Ours } else { Scorer::Theirs { clean } };
            self.seen_and_unseen = by_label;
            let warning = match in_time_order {
                true => Warning::Repeats { repeats: leaked, messages, source },
                false => Warning::Leaked { leaked, messages, source },
            };
            self.warnings.insert(0, warning);
        }
    }

    /// Whether its leaked messages only repeat earlier mail, as they would for a live filter.
    pub fn has_only_repeats(&self) -> bool {
        matches!(self.warnings.first(), Some(Warning::Repeats { .. }))
    }
}
