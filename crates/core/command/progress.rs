//! One progress bar, drawn only on a terminal and only once a run has gone on for a while.

use std::io::IsTerminal;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::Progress;

const QUIET_START: Duration = Duration::from_millis(400);

static BAR: LazyLock<Arc<Bar>> =
    LazyLock::new(|| Arc::new(Bar { began: Instant::now(), shown: Mutex::new(None) }));

struct Bar {
    began: Instant,
    shown: Mutex<Option<Shown>>,
}

struct Shown {
    bar: ProgressBar,
    /// A stage keeps the bar while the tasks inside it come and go.
    is_stage: bool,
}

pub(crate) fn bar() -> Option<Arc<dyn Progress>> {
    std::io::stderr().is_terminal().then(|| BAR.clone() as _)
}

pub(crate) fn clear() {
    if let Some(last) = BAR.shown.lock().ok().and_then(|mut shown| shown.take()) {
        last.bar.finish_and_clear();
    }
}

impl Bar {
    fn show(
        &self,
        name: String,
        template: &str,
        length: u64,
        is_stage: bool,
    ) -> Option<ProgressBar> {
        let mut shown = self.shown.lock().ok()?;
        if !is_stage && shown.as_ref().is_some_and(|shown| shown.is_stage) {
            return None;
        }
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::with_draw_target(Some(length), ProgressDrawTarget::hidden());
        let bar = bar.with_style(style.progress_chars("=> ")).with_message(name);
        shown
            .replace(Shown { bar: bar.clone(), is_stage })
            .inspect(|last| last.bar.finish_and_clear());
        Some(bar)
    }
}

impl Progress for Bar {
    fn stage(&self, name: &'static str, step: usize, steps: usize) {
        let bar = self.show(
            format!("{name}, step {step} of {steps}"),
            "{msg} [{bar:30}]",
            steps as u64,
            true,
        );
        bar.inspect(|bar| bar.set_position(step as u64 - 1));
        self.advance(0);
    }

    fn start(&self, task: &'static str, items: u64) {
        let template = if items == 0 { "{msg} {human_pos}" } else { "{msg} [{bar:30}] {percent}%" };
        self.show(task.into(), template, items, false);
    }

    fn advance(&self, items: u64) {
        if let Ok(shown) = self.shown.lock()
            && let Some(Shown { bar, is_stage }) = &*shown
        {
            if bar.is_hidden() && self.began.elapsed() > QUIET_START {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.inc(if *is_stage { 0 } else { items });
        }
    }
}
