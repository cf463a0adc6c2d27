//! Writes the lab: `lab-page ENGINE.wasm PAGE.html`. `scripts/build-lab` runs it. The lab's files are
//! listed here, so that the engine does not hold them too.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use itertools::Itertools;
use serde_json::{Value, json};
use spamlab::Classifier;
use spamlab::advice::Setting;
use spamlab::classifier::Learner;
use spamlab::report::html::{Assets, CHALLENGE, REPORT_VIEWS, WORKSHOP};
use wasm_bindgen_cli_support::Bindgen;

macro_rules! files {
    ($($path:literal),* $(,)?) => { &[$(include_str!(concat!("../../../report/assets/", $path))),*] };
}

const LAB: Assets = Assets {
    templates: files!["templates/lab.html", "templates/glossary.html"],
    footer: include_str!("../../../report/assets/templates/lab-footer.html"),
    styles: files!["styles/report.css", "styles/glossary.css", "styles/lab.css"],
    scripts: &[
        REPORT_VIEWS,
        files![
            "scripts/common/example.js",
            "scripts/common/glossary.js",
            "scripts/lab/state.js",
            "scripts/lab/uploads.js",
            "scripts/lab/class-page.js",
            "scripts/lab/engine.js",
            "scripts/lab/controls.js",
            "scripts/lab/outcome.js",
            "scripts/lab/chooser.js",
            "scripts/lab/saving.js",
            "scripts/lab/terminal.js",
            "scripts/lab/reports.js",
            "scripts/lab/removal.js",
            "scripts/lab/corrections.js",
            "scripts/lab/reading.js",
            "scripts/lab/score/settings.js",
            "scripts/lab/score/fixes.js",
            "scripts/lab/score/split.js",
            "scripts/lab/score/results.js",
            "scripts/lab/score/verdict.js",
            "scripts/lab/score/outputs.js",
            "scripts/lab/score/job.js",
            "scripts/lab/teach/contests.js",
            "scripts/lab/learn/task.js",
            "scripts/lab/learn/questions.js",
            "scripts/lab/learn/table.js",
            "scripts/lab/learn/filter.js",
            "scripts/lab/learn/hunt.js",
            "scripts/lab/learn/hand-in.js",
            "scripts/lab/learn/exercises.js",
            "scripts/lab/learn/job.js",
            "scripts/lab/teach/making.js",
            "scripts/lab/teach/grading.js",
            "scripts/lab/teach/job.js",
            "scripts/lab/main.js",
        ],
    ],
    opens: &[&WORKSHOP, &CHALLENGE],
    runs_engine: true,
};

fn main() -> Result<()> {
    let [engine, output] = &std::env::args_os().skip(1).map(PathBuf::from).collect_vec()[..] else {
        bail!("give the engine's file and the page's");
    };
    let mut bound = Bindgen::new()
        .input_path(engine)
        .remove_name_section(true)
        .no_modules(true)?
        .generate_output()?;
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(&bound.wasm_mut().emit_wasm())?;
    let controls =
        Setting::ALL.iter().filter_map(|setting| Some((setting.name(), setting.control()?)));
    let data = json!({
        "worker": bound.js().to_owned() + include_str!("../../../report/assets/scripts/lab/worker.js"),
        "engine": STANDARD.encode(packed.finish()?),
        "controls": controls.collect::<Value>(),
        "classifiers": Classifier::ALL.map(|classifier| (classifier.name(), classifier.summary())),
    });
    let slots = vec![("title", "The lab".into()), ("version", env!("CARGO_PKG_VERSION").into())];
    let page = LAB.page(slots, &data);
    std::fs::write(output, page).with_context(|| format!("cannot write {}", output.display()))
}
