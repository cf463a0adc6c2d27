//! One progress bar, drawn only on a terminal and only once a run has gone on for a while.

use std::io::IsTerminal;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use spamlab::splitter::Progress;

const QUIET_START: Duration = Duration::from_millis(400);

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
        let template = if steps == 0 {
            "{msg} {human_pos}"
        } else {
            "{msg} [{bar:30}] {percent}%, {eta} left"
        };
        let style = ProgressStyle::with_template(template)
            .expect("the template is valid")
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
