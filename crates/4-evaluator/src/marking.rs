//! The one place where a report gets its standing, whoever made its verdicts.

use std::collections::BTreeMap;

use spamlab_common::{Advice, Setting, Step, advice};
use spamlab_corpus::Label;
use spamlab_corpus::figures::{count, percent};
use spamlab_splitter::By;

use crate::{Code, Report, Risk, SeenAndUnseen, Standing};

/// Who gave the verdicts. Another tool cannot be scored again by a flag.
pub(crate) enum Scorer {
    Ours,
    Theirs,
}

impl Report {
    /// Takes each message's label, whether its verdict was right, and whether it had leaked.
    pub(crate) fn mark_leaks<'a>(
        &mut self,
        verdicts: impl Iterator<Item = (&'a Label, bool, bool)>,
        in_time_order: bool,
        scorer: Scorer,
    ) {
        let empty = |label: &Label| (label.clone(), SeenAndUnseen::default());
        let mut by_label: BTreeMap<_, _> = self.labels.iter().map(empty).collect();
        for (label, is_right, has_leaked) in verdicts {
            let Some(sides) = by_label.get_mut(label) else { continue };
            let tally = if has_leaked { &mut sides.seen } else { &mut sides.unseen };
            tally.messages += 1;
            tally.correct += u64::from(is_right);
        }
        let leaked = by_label.values().map(|sides| sides.seen.messages).sum();
        self.leaked = Some(leaked > 0);
        self.leaked_messages = Some(leaked);
        self.standing = Standing::of_split(leaked as usize, in_time_order);
        if leaked == 0 {
            return;
        }
        self.seen_and_unseen = by_label;
        let (code, fact) = if in_time_order {
            (Code::Repeats, "messages repeat earlier mail, as they would for a live filter.")
        } else {
            (
                Code::Leaked,
                "test messages have a copy or near copy in training, so this is not a score on new mail.",
            )
        };
        let remedy = match scorer {
            Scorer::Ours if in_time_order => advice![
                "For the score on new mail alone, use ",
                Setting::By.to(By::Time),
                ", or on a given split ",
                Setting::DropLeaks
            ],
            Scorer::Ours => {
                advice!["For that, evaluate the corpus with ", Setting::By.to(By::Similar)]
            }
            Scorer::Theirs => advice![
                self.score_on_unseen(),
                "To test the tool afresh, train and run it on the split from ",
                Step::clean_split(),
                " instead"
            ],
        };
        let seen = format!("{} of the {} {fact} ", count(leaked), count(self.messages));
        self.warnings.insert(0, code.warning(advice![seen, remedy, "."]));
    }

    /// Adds `risks` before any that it has.
    pub fn add_risks(&mut self, risks: Vec<Risk>) {
        self.risks.splice(..0, risks);
        self.standing = self.standing.with_risks(!self.risks.is_empty());
    }

    /// Whether near copies crossed the split, or relatives that matter.
    pub fn is_inflated_by_families(&self) -> bool {
        self.standing == Standing::Leaked
            || self.risks.iter().any(|risk| risk.code == Code::RelativesAcrossSplit)
    }

    /// All the advice in it, to be reworded or redacted.
    pub fn advice_mut(&mut self) -> Vec<&mut Advice> {
        let mut all: Vec<_> = self.undefined.values_mut().collect();
        all.extend(self.warnings.iter_mut().map(|warning| &mut warning.message));
        for risk in &mut self.risks {
            all.extend([&mut risk.headline, &mut risk.message, &mut risk.fix]);
            all.extend(&mut risk.pair);
            all.extend(risk.without.iter_mut().flat_map(|report| report.advice_mut()));
        }
        let clean = self.review.iter_mut().flat_map(|review| &mut review.clean);
        all.extend(clean.flat_map(|report| report.advice_mut()));
        all
    }

    /// A rare label's measures can fall far while the accuracy hardly moves, so they are given too.
    fn change_to(&self, clean: &Report) -> String {
        let measures =
            [("precision", self.precision, clean.precision), ("recall", self.recall, clean.recall)];
        let changes = measures.into_iter().filter_map(|(name, from, to)| {
            Some(format!("its {name} goes from {} to {}, and ", percent(from?), percent(to?)))
        });
        format!(
            "On those with no copy or relative there, {}it scores {} against a baseline of {}. ",
            String::from_iter(changes),
            percent(clean.accuracy),
            percent(clean.baseline_accuracy)
        )
    }

    /// A sentence, unless all of some label's messages were seen.
    fn score_on_unseen(&self) -> String {
        let labels = || self.seen_and_unseen.values();
        if labels().any(|sides| sides.seen.messages > 0 && sides.unseen.messages == 0) {
            return String::new();
        }
        if let Some(review) = &self.review {
            // Some of the others may have a relative in training.
            return review.clean.as_deref().map(|clean| self.change_to(clean)).unwrap_or_default();
        }
        let right: u64 = labels().map(|sides| sides.unseen.correct).sum();
        let unseen: u64 = labels().map(|sides| sides.unseen.messages).sum();
        format!("On the others it scores {}. ", percent(right as f64 / unseen as f64))
    }
}
