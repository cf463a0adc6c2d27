//! Gives each fix a file or folder of its own, so that they can all be run, in any order.

use spamlab_common::Setting;

use super::finding::Finding;

pub(super) fn make_distinct(findings: &mut [Finding], exists: &dyn Fn(&str) -> bool) {
    let steps = findings.iter_mut().filter_map(|finding| finding.fix.step_mut());
    let outputs = steps
        .flat_map(|step| &mut step.choices)
        .filter(|choice| matches!(choice.setting, Setting::Output | Setting::Pairs));
    let mut given: Vec<String> = Vec::new();
    for name in outputs.filter_map(|choice| choice.value.as_mut()) {
        let wanted = name.clone();
        let (stem, extension) = wanted.split_at(wanted.find('.').unwrap_or(wanted.len()));
        let mut number = 1;
        while given.contains(name) || exists(name) {
            number += 1;
            *name = format!("{stem}-{number}{extension}");
        }
        given.push(name.clone());
    }
}
