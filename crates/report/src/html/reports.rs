//! What each kind of report page holds.

use spamlab_common::{Advice, advice};
use spamlab_evaluator::{Difference, Ranked, Ranking, Report, Setup, Standing};
use spamlab_leakage::{Audit, Finding, Leaks};

use super::report_page::{AuditPage, PageBody, RankingTable, Scores, ShownFinding};
use super::seal::Seal;
use super::{CaseSource, PageSettings, ReportPage};
use crate::figures::{percent, several};
use crate::measures;
use crate::terminal::harmless;
use crate::wording::{
    Wording, band_name, marks, outcome, scored_mail, splitting, training, what_clean_lacks,
};

const MOST_CASES: usize = 1000;
const EXCERPT_LENGTH: usize = 240;

/// One classifier's scores. Without `cases` there are no messages to browse.
pub fn report<'a>(
    report: &Report,
    setup: &Setup,
    cases: Option<CaseSource<'a>>,
    options: &PageSettings,
) -> ReportPage<'a> {
    let name = setup.classifier.as_deref().filter(|_| !hides_names(setup, options));
    let scores = scores(name.unwrap_or("Predictions"), report, cases, MOST_CASES, options);
    let worst = scores.report.risks.first();
    let figures = worst.map_or_else(|| percent(report.accuracy), |risk| risk.headline.to_string());
    let heading = format!("{} scores {figures}", scores.name);
    let body = PageBody::Scores { scores: scores.into() };
    ReportPage::new(
        heading,
        described(report, setup),
        Seal::of(report, setup),
        body,
        setup,
        options,
    )
}

/// Several classifiers. `cases` are matched to them by name.
pub fn comparison<'a>(
    ranking: &Ranking,
    setup: &Setup,
    cases: &[(&str, CaseSource<'a>)],
    options: &PageSettings,
) -> ReportPage<'a> {
    let classifiers = &ranking.classifiers;
    let shown = |name: &str| match classifiers.iter().position(|ranked| ranked.name == name) {
        Some(place) if hides_names(setup, options) => format!("Predictions {}", place + 1),
        _ => name.to_owned(),
    };
    let table = |ranking: &Ranking, cases: &[(&str, CaseSource<'a>)]| {
        let row = |ranked: &Ranked| {
            let source = cases.iter().find(|(name, _)| *name == ranked.name).map(|found| found.1);
            let most = MOST_CASES / classifiers.len();
            Scores {
                marks: marks(ranked, ranking),
                ..scores(&shown(&ranked.name), &ranked.report, source, most, options)
            }
        };
        let difference = |pair: &Difference| Difference {
            first: shown(&pair.first),
            second: shown(&pair.second),
            better: pair.better.as_deref().map(shown),
            ..*pair
        };
        RankingTable {
            classifiers: ranking.classifiers.iter().map(row).collect(),
            cheats: ranking.cheats.iter().map(row).collect(),
            differences: ranking.differences.iter().map(difference).collect(),
        }
    };
    let clean = ranking.clean.as_ref().map(|clean| table(clean, &[]));
    let Ranked { name, report, .. } = ranking.least_trusted();
    let mut seal = Seal::of(report, setup);
    if clean.is_some() {
        seal.reason = advice![harmless(shown(name)), ": ", seal.reason];
    }
    let compared = several(classifiers.len(), "classifier");
    let description = format!("{compared} compared. {}", described(report, setup));
    let body = PageBody::Comparison { all: table(ranking, cases), clean };
    ReportPage::new(outcome(ranking, shown), description, seal, body, setup, options)
}

/// Another tool's predictions are named by their file's path, which redaction must hide.
fn hides_names(setup: &Setup, options: &PageSettings) -> bool {
    options.redact && setup.predictions_fingerprint.is_some()
}

/// An audit that was made with `seed`.
pub fn audit<'a>(audit: &'a Audit, seed: u64, options: &PageSettings) -> ReportPage<'a> {
    let shown = |mut finding: Finding| {
        if options.redact {
            finding.message.redact();
            finding.fix.redact();
            finding.examples.clear();
        }
        ShownFinding { command: finding.fix.pop_typed(), finding }
    };
    let body = PageBody::Audit(AuditPage {
        messages: audit.messages,
        groups: audit.groups,
        families: audit.families,
        near_copy_pairs: audit.near_copy_pairs,
        leaked_messages: audit.leaked_messages,
        leaked_per_label: &audit.leaked_per_label,
        findings: audit.findings.iter().cloned().map(shown).collect(),
        pairs: if options.redact { &[] } else { &audit.pairs },
    });
    let seal = match audit.standing {
        Standing::Unchecked => Seal::without_score("Not yet split", harmless(&audit.verdict)),
        standing => Seal::new(standing, harmless(&audit.verdict)),
    };
    let heading = format!("The audit has {}", several(audit.findings.len(), "finding"));
    let description = format!(
        "{}. Near copies have a similarity of {} or more, or differ only in numbers or in the subject. \
         An audit can show a leak, but never prove that there is none.",
        several(audit.messages, "message"),
        audit.similarity
    );
    let setup = Setup {
        seed,
        similarity: Some(audit.similarity),
        fingerprint: Some(audit.fingerprint),
        split_fingerprint: audit.split_fingerprint,
        ..Setup::default()
    };
    ReportPage::new(heading, description, seal, body, &setup, options)
}

/// Each leak, made on purpose and then done properly.
pub fn leaks(leaks: &Leaks, options: &PageSettings) -> ReportPage<'static> {
    let inflating = leaks.leaks.iter().filter(|one| one.inflates()).count();
    let heading = match &leaks.leaks[..] {
        [only] => only.design.title.to_owned(),
        all => {
            let run = all.iter().filter(|one| one.skipped.is_none()).count();
            format!("{inflating} of the {run} leaks that could be tried inflated the score")
        }
    };
    let others = if leaks.lacks_neighbours {
        " Those on ties and on word statistics use nearest neighbours instead."
    } else {
        ""
    };
    let description = format!(
        "Measured on {}, with the classifier {}.{others}",
        scored_mail(leaks.messages, leaks.sampled_messages),
        leaks.classifier
    );
    let setup = Setup {
        seed: leaks.seed,
        similarity: Some(leaks.similarity),
        fingerprint: Some(leaks.fingerprint),
        ..Setup::default()
    };
    let reason = "Each mistake was made on purpose, and then done properly. The audit finds the leaks that your own files have.";
    let body = PageBody::Leaks { leaks: leaks.leaks.clone() };
    ReportPage::new(
        heading,
        description,
        Seal::without_score("Experiments", reason),
        body,
        &setup,
        options,
    )
}

fn scores<'a>(
    name: &str,
    report: &Report,
    cases: Option<CaseSource<'a>>,
    most_cases: usize,
    options: &PageSettings,
) -> Scores<'a> {
    let mut report = report.clone();
    if options.redact {
        report.advice_mut().into_iter().for_each(Advice::redact);
    }
    let excerpt_length = (!options.redact).then_some(EXCERPT_LENGTH);
    Scores {
        name: name.into(),
        marks: String::new(),
        number_name: cases.map_or("margin", CaseSource::number_name),
        measures: measures::of(&report),
        wording: report.positive.as_ref().map(Wording::of),
        clean_lacks: what_clean_lacks(&report),
        band_names: report
            .review
            .iter()
            .flat_map(|review| &review.by_similarity)
            .map(band_name)
            .collect(),
        review: report.review.take(),
        cases: cases.map(|source| source.cases(most_cases, excerpt_length)),
        report,
    }
}

/// Says what was scored, and how.
fn described(report: &Report, setup: &Setup) -> String {
    let messages = several(report.messages, "message");
    let mut sentences = vec![format!("On {messages}{}.", training(report, setup))];

    sentences.extend(splitting(setup.by.as_ref(), setup.lacking, setup.dropped_copies));
    sentences.extend(report.positive.as_ref().map(|label| format!("Positive label: {label}.")));
    sentences.join(" ")
}
