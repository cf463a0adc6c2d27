//! The order of the findings.

use spamlab_evaluator::Code;

use super::finding::{Finding, Severity};

/// By what each adds to the score, then leaks before risks before notes. Of the findings about
/// copies, the one with their price comes first.
pub(super) fn worst_first(findings: &mut [Finding]) {
    let measured = |finding: &Finding| {
        finding.price.filter(|price| price.exceeds_noise).map_or(0.0, |price| price.gap.max(0.0))
    };
    let about_copies = findings.iter().filter(|finding| finding.is_about_copies());
    let added_by_copies = about_copies.map(measured).fold(0.0, f64::max);
    let added = |finding: &Finding| {
        let is_measured_with_copies =
            finding.is_about_copies() || finding.code == Code::Oversampling;
        if is_measured_with_copies && finding.kind != Severity::Note {
            added_by_copies
        } else if finding.is_shortcut_in_text() && finding.price.is_none() {
            // It cannot be taken out, so the whole score may rest on it.
            1.0
        } else {
            measured(finding)
        }
    };
    let rank =
        |finding: &Finding| (finding.kind, finding.is_about_copies() && finding.price.is_none());
    findings.sort_by(|a, b| added(b).total_cmp(&added(a)).then(rank(a).cmp(&rank(b))));
}
