//! Shows work of many steps, each with tasks of its own, as one task.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Progress;

/// How finely a job is reported.
const TICKS: u64 = 1_000_000;

/// Passes a dataset's progress on: as it comes, or during a [`Job`] as that job's.
pub(crate) struct Relay {
    listener: Arc<dyn Progress>,
    state: Mutex<State>,
}

/// Places are in ticks of the outermost job.
#[derive(Default)]
struct State {
    /// Outermost first.
    jobs: Vec<Stretch>,
    /// How far one step of the current task goes.
    task_stride: f64,
    place: f64,
}

struct Stretch {
    /// How far one unit of its effort goes.
    stride: f64,
    step_end: f64,
    end: f64,
}

/// Long work whose effort is known in advance. The first task or job that begins in a step fills
/// that step.
pub struct Job<'a> {
    relay: &'a Relay,
    depth: usize,
}

impl Relay {
    pub(crate) fn new(listener: Arc<dyn Progress>) -> Relay {
        Relay { listener, state: Mutex::default() }
    }

    pub(crate) fn job(&self, name: &'static str, effort: f64) -> Job<'_> {
        let mut state = self.state();
        let depth = state.jobs.len();
        if depth == 0 {
            *state = State::default();
        }
        let (start, end) = (state.place, state.step_end());
        let stride = (end - start) / effort.max(f64::MIN_POSITIVE);
        state.jobs.push(Stretch { stride, step_end: start, end });
        drop(state);
        if depth == 0 {
            self.listener.start(name, TICKS);
        }
        Job { relay: self, depth }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The listener is told even of no gain: that is its chance to stop the work.
    fn move_to(&self, mut state: MutexGuard<State>, place: f64) {
        let before = state.place;
        state.place = place.max(before);
        let gain = state.place.round() as u64 - before.round() as u64;
        drop(state);
        self.listener.advance(gain);
    }
}

impl State {
    fn step_end(&self) -> f64 {
        self.jobs.last().map_or(TICKS as f64, |job| job.step_end)
    }
}

impl Progress for Relay {
    fn start(&self, task: &'static str, steps: u64) {
        let mut state = self.state();
        if state.jobs.is_empty() {
            drop(state);
            return self.listener.start(task, steps);
        }
        let room = state.step_end() - state.place;
        state.task_stride = if steps == 0 { 0.0 } else { room / steps as f64 };
    }

    fn advance(&self, steps: u64) {
        let state = self.state();
        if state.jobs.is_empty() {
            drop(state);
            return self.listener.advance(steps);
        }
        let place = state.step_end().min(state.place + state.task_stride * steps as f64);
        self.move_to(state, place);
    }
}

impl Job<'_> {
    /// Ends the step before, and begins one that takes so much of the job's effort.
    pub fn step(&self, effort: f64) {
        let mut state = self.relay.state();
        state.task_stride = 0.0;
        let Some(job) = state.jobs.get_mut(self.depth) else { return };
        let start = job.step_end;
        job.step_end = job.end.min(start + job.stride * effort);
        self.relay.move_to(state, start);
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        // A listener may stop the work by unwinding, and must not be asked again meanwhile.
        if !std::thread::panicking() {
            self.step(f64::MAX);
            self.step(0.0);
        }
        self.relay.state().jobs.truncate(self.depth);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Default)]
    struct Record(Mutex<Vec<(&'static str, u64)>>);

    impl Progress for Record {
        fn start(&self, task: &'static str, _: u64) {
            self.0.lock().unwrap().push((task, 0));
        }

        fn advance(&self, steps: u64) {
            self.0.lock().unwrap().last_mut().unwrap().1 += steps;
        }
    }

    #[test]
    fn inner_jobs_and_tasks_fill_their_steps_of_one_task() {
        let record = Arc::new(Record::default());
        let relay = Relay::new(record.clone());
        let heard = || record.0.lock().unwrap().clone();

        let outer = relay.job("outer", 10.0);
        outer.step(2.0);
        outer.step(4.0);
        let inner = relay.job("inner", 2.0);
        inner.step(1.0);
        relay.start("task", 100);
        relay.advance(50);
        assert_eq!(heard(), [("outer", 300_000)]);
        relay.advance(500);
        assert_eq!(heard(), [("outer", 400_000)]);
        drop(inner);
        assert_eq!(heard(), [("outer", 600_000)]);
        drop(outer);

        relay.start("later", 5);
        relay.advance(2);
        assert_eq!(heard(), [("outer", TICKS), ("later", 2)]);
    }
}
