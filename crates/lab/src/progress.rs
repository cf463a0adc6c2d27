//! Tells the page how far the work has got.

use std::cell::RefCell;

use spamlab::{Position, Progress};

use crate::wire::report_progress;

thread_local! {
    static POSITION: RefCell<Position> = RefCell::default();
}

/// Mail that is kept between requests keeps this too, so it has no state of its own.
pub(crate) struct ToPage;

impl ToPage {
    pub(crate) fn for_new_work() -> ToPage {
        POSITION.take();
        ToPage
    }
}

fn follow(change: impl FnOnce(&mut Position)) {
    POSITION.with_borrow_mut(|now| {
        let before = now.clone();
        change(now);
        if *now != before {
            report_progress(&now.name, now.done as f64, now.total as f64);
        }
    });
}

impl Progress for ToPage {
    fn stage(&self, name: &'static str, step: usize, steps: usize) {
        follow(|now| now.stage(name, step, steps));
    }

    fn start(&self, task: &'static str, items: u64) {
        follow(|now| now.start(task, items));
    }

    fn advance(&self, items: u64) {
        follow(|now| now.advance(items));
    }
}
