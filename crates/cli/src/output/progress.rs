//! One progress bar, drawn only on a terminal and only once a run has gone on for a while.

use std::fmt::Write;
use std::io::IsTerminal;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use spamlab::splitter::Progress;

const QUIET_START: Duration = Duration::from_millis(400);
/// No time is promised until this share is done, or until the wait is long.
const LEAST_TO_ESTIMATE_FROM: f64 = 0.1;
const LONG_WAIT: Duration = Duration::from_secs(10);

static BAR: LazyLock<Arc<Bar>> = LazyLock::new(|| {
    Arc::new(Bar {
        wanted: std::io::stderr().is_terminal(),
        began: Instant::now(),
        current: Mutex::new(None),
    })
});

struct Bar {
    wanted: bool,
    began: Instant,
    current: Mutex<Option<ProgressBar>>,
}

pub(crate) fn bar() -> Arc<dyn Progress> {
    BAR.clone()
}

pub(crate) fn clear() {
    BAR.replace(None);
}

/// From the pace since the start. Steps of a job differ, so the latest pace would mislead.
fn time_left(state: &ProgressState, out: &mut dyn Write) {
    let done = f64::from(state.fraction());
    if done >= LEAST_TO_ESTIMATE_FROM || done > 0.0 && state.elapsed() >= LONG_WAIT {
        let _ =
            write!(out, ", {:#} left", HumanDuration(state.elapsed().mul_f64(1.0 / done - 1.0)));
    }
}

impl Bar {
    fn replace(&self, next: Option<ProgressBar>) {
        let last =
            self.current.lock().ok().and_then(|mut current| std::mem::replace(&mut *current, next));
        last.inspect(|last| last.finish_and_clear());
    }
}

impl Progress for Bar {
    /// With 0 steps their number is unknown, and only a count is shown.
    fn start(&self, task: &'static str, steps: u64) {
        if !self.wanted {
            return;
        }
        let template =
            if steps == 0 { "{msg} {human_pos}" } else { "{msg} [{bar:30}] {percent}%{left}" };
        let style = ProgressStyle::with_template(template)
            .expect("the template is valid")
            .with_key("left", time_left)
            .progress_chars("=> ");
        self.replace(Some(
            ProgressBar::with_draw_target(Some(steps), ProgressDrawTarget::hidden())
                .with_style(style)
                .with_message(task),
        ));
    }

    fn advance(&self, steps: u64) {
        if self.wanted
            && let Ok(current) = self.current.lock()
            && let Some(bar) = &*current
        {
            if bar.is_hidden() && self.began.elapsed() > QUIET_START {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.inc(steps);
        }
    }
}
