//! The order of the findings.

use super::finding::{Finding, Severity, Topic};

/// By what each adds to the score, then leaks before risks before notes. Of the findings about
/// copies, the one with their price comes first.
pub(super) fn worst_first(findings: &mut [Finding]) {
    let measured = |finding: &Finding| {
        finding.price.filter(|price| price.exceeds_noise).map_or(0.0, |price| price.gap.max(0.0))
    };
    let of_copies =
        findings.iter().filter(|one| one.topic == Topic::Copies).map(measured).fold(0.0, f64::max);
    let worth = |finding: &Finding| match finding.topic {
        // They are priced together.
        Topic::Copies | Topic::Oversampling if finding.kind != Severity::Note => of_copies,
        // It cannot be taken out, so the whole score may rest on it.
        Topic::Inflation if finding.price.is_none() => 1.0,
        _ => measured(finding),
    };
    let rank = |finding: &Finding| {
        (finding.kind, finding.topic == Topic::Copies && finding.price.is_none())
    };
    findings.sort_by(|a, b| worth(b).total_cmp(&worth(a)).then(rank(a).cmp(&rank(b))));
}
