//! A long job says which step it has reached.

use std::sync::{Arc, Mutex};

use spamlab::{Mail, Options, Position, Progress};

/// Each stage's step, and the number of steps.
#[derive(Default)]
struct Record(Mutex<Vec<(usize, usize)>>);

impl Progress for Record {
    fn stage(&self, _: &str, step: usize, steps: usize) {
        self.0.lock().unwrap().push((step, steps));
    }

    fn follow(&self, _: &dyn Fn(&mut Position)) {}
}

#[track_caller]
fn counts_its_steps<T>(work: fn(&Mail, &Options) -> spamlab::Result<T>) {
    let (record, mut options) = (Arc::new(Record::default()), Options::default());
    options.folds = Some(5);
    options.progress = Some(record.clone());
    work(&spamlab::read(["builtin"], &options).unwrap(), &options).unwrap();
    let stages = record.0.lock().unwrap().clone();
    assert!(stages.len() > 1);
    for stage in stages.chunk_by(|earlier, later| earlier.0 < later.0) {
        assert_eq!(stage, Vec::from_iter((1..=stage.len()).map(|step| (step, stage.len()))));
    }
}

#[test]
fn each_long_job_counts_from_its_first_step_to_its_last() {
    counts_its_steps(spamlab::demo);
    counts_its_steps(spamlab::audit);
    counts_its_steps(|mail, options| spamlab::leaks(mail, None, options));
    counts_its_steps(spamlab::lesson);
    counts_its_steps(spamlab::evaluate);
    counts_its_steps(spamlab::compare);
}
