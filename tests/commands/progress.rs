//! A long job is one task, which moves in small steps from nothing to all.

use std::sync::{Arc, Mutex};

use spamlab::splitter::Progress;
use spamlab::{Mail, Options};

/// For each task: its steps, and each gain.
#[derive(Default)]
struct Record(Mutex<Vec<(u64, Vec<u64>)>>);

impl Progress for Record {
    fn start(&self, _: &'static str, steps: u64) {
        self.0.lock().unwrap().push((steps, Vec::new()));
    }

    fn advance(&self, steps: u64) {
        self.0.lock().unwrap().last_mut().unwrap().1.push(steps);
    }
}

fn is_one_task<T>(work: fn(&Mail, &Options) -> spamlab::Result<T>) {
    let (record, mut options) = (Arc::new(Record::default()), Options::default());
    options.for_audit = true;
    options.folds = Some(5);
    options.progress = Some(record.clone());
    work(&spamlab::read(["builtin"], &options).unwrap(), &options).unwrap();

    let mut tasks = record.0.lock().unwrap().clone();
    tasks.retain(|&(steps, _)| steps > 0);
    let [(steps, gains)] = &tasks[..] else { panic!("{} tasks", tasks.len()) };
    assert_eq!(gains.iter().sum::<u64>(), *steps);
    assert!(gains.iter().all(|gain| 2 * gain < *steps), "{gains:?}");
}

#[test]
fn each_long_command_is_one_task() {
    is_one_task(spamlab::demo);
    is_one_task(spamlab::audit);
    is_one_task(|mail, options| spamlab::leaks(mail, None, options));
    is_one_task(spamlab::lesson);
    is_one_task(spamlab::evaluate);
    is_one_task(spamlab::compare);
}
