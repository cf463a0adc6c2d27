//! One progress bar, drawn only on a terminal and only once a run has gone on for a while.

use std::io::IsTerminal;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::{Position, Progress};

const QUIET_START: Duration = Duration::from_millis(400);

static BAR: LazyLock<Arc<Bar>> =
    LazyLock::new(|| Arc::new(Bar { began: Instant::now(), shown: Mutex::default() }));

struct Bar {
    began: Instant,
    shown: Mutex<ShownBar>,
}

#[derive(Default)]
struct ShownBar {
    position: Position,
    bar: Option<ProgressBar>,
}

pub(crate) fn bar() -> Option<Arc<dyn Progress>> {
    std::io::stderr().is_terminal().then(|| BAR.clone() as _)
}

pub(crate) fn clear() {
    if let Some(bar) = BAR.shown.lock().ok().and_then(|mut shown| std::mem::take(&mut *shown).bar) {
        bar.finish_and_clear();
    }
}

impl Progress for Bar {
    fn follow(&self, change: &dyn Fn(&mut Position)) {
        let Ok(mut shown) = self.shown.lock() else { return };
        let ShownBar { position, bar } = &mut *shown;
        change(position);
        if self.began.elapsed() < QUIET_START || position.name.is_empty() {
            return;
        }
        let is_earlier = |bar: &mut ProgressBar| {
            bar.message() != position.name || bar.length() != Some(position.total)
        };
        bar.take_if(is_earlier).inspect(ProgressBar::finish_and_clear);
        bar.get_or_insert_with(|| new_bar(position)).set_position(position.done);
    }
}

fn new_bar(Position { name, total, .. }: &Position) -> ProgressBar {
    let template = if *total == 0 { "{msg} {human_pos}" } else { "{msg} [{bar:30}] {percent}%" };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(*total).with_style(style.progress_chars("=> ")).with_message(name.clone())
}
