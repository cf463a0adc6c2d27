//! The source files of each page, and how they are joined without a bundler.

/// The text of each of these files in `assets/`.
macro_rules! files {
    ($($path:literal),* $(,)?) => {
        &[$(include_str!(concat!("../../assets/", $path))),*]
    };
}

/// One page's source files, besides those that all pages share.
pub struct Assets {
    /// The parts of its body.
    pub templates: &'static [&'static str],
    /// The template of its footer.
    pub footer: &'static str,
    /// Its style sheets.
    pub styles: &'static [&'static str],
    /// Lists of scripts, each script after those that it imports.
    pub scripts: &'static [&'static [&'static str]],
    /// The pages that it opens from memory. They inherit its policy, which must allow them.
    pub opens: &'static [&'static Assets],
    /// Whether it runs WebAssembly in a Worker.
    pub runs_engine: bool,
}

/// A page of results, whose footer says how to reproduce them.
const RESULTS: Assets = Assets {
    templates: &[],
    footer: include_str!("../../assets/templates/footer.html"),
    styles: &[],
    scripts: &[],
    opens: &[],
    runs_engine: false,
};

const COMMON_STYLES: &[&str] = files![
    "styles/theme.css",
    "styles/layout.css",
    "styles/controls.css",
    "styles/charts.css",
    "styles/matrix.css",
    "styles/gap.css",
    "styles/pictures.css",
    "styles/experiments.css"
];
const PRINT_STYLES: &[&str] = files!["styles/print.css"];
const COMMON_SCRIPTS: &[&str] = files![
    "scripts/common/dom.js",
    "scripts/common/figures.js",
    "scripts/common/measures.js",
    "scripts/common/store.js",
    "scripts/common/theme.js",
    "scripts/common/print.js",
    "scripts/common/plot.js",
    "scripts/common/view.js",
    "scripts/common/cases.js",
    "scripts/common/matrix.js",
    "scripts/common/gap.js",
    "scripts/common/pictures.js",
    "scripts/common/experiments.js",
];

/// The lesson.
pub const WORKSHOP: Assets = Assets {
    templates: files![
        "templates/workshop/opening.html",
        "templates/workshop/1-classifier.html",
        "templates/workshop/2-trick.html",
        "templates/workshop/3-errors.html",
        "templates/workshop/4-cheats.html",
        "templates/workshop/5-labels.html",
        "templates/workshop/6-leaks.html",
        "templates/workshop/7-trust.html",
        "templates/glossary.html",
        "templates/workshop/closing.html",
    ],
    styles: files![
        "styles/lesson.css",
        "styles/chapters.css",
        "styles/pipeline.css",
        "styles/glossary.css",
        "styles/sheets.css"
    ],
    scripts: &[files![
        "scripts/workshop/tokenizer.js",
        "scripts/workshop/neighbours.js",
        "scripts/workshop/mail.js",
        "scripts/workshop/state.js",
        "scripts/workshop/controls.js",
        "scripts/workshop/guess.js",
        "scripts/workshop/navigation.js",
        "scripts/common/glossary.js",
        "scripts/workshop/opening.js",
        "scripts/workshop/sheets.js",
        "scripts/workshop/1-riddle.js",
        "scripts/workshop/1-classifier.js",
        "scripts/workshop/2-trick.js",
        "scripts/workshop/3-scores.js",
        "scripts/workshop/3-errors.js",
        "scripts/workshop/4-cheats.js",
        "scripts/workshop/5-labels.js",
        "scripts/workshop/6-judging.js",
        "scripts/workshop/6-pipeline.js",
        "scripts/workshop/6-stories.js",
        "scripts/workshop/7-trust.js",
        "scripts/workshop/main.js",
    ]],
    ..RESULTS
};

/// The scripts that draw a report, in its own page or in the lab.
pub const REPORT_VIEWS: &[&str] = files![
    "scripts/report/curves.js",
    "scripts/report/measures.js",
    "scripts/report/section.js",
    "scripts/report/mistakes.js",
    "scripts/report/review.js",
    "scripts/report/scores.js",
    "scripts/report/comparison.js",
    "scripts/report/audit.js",
    "scripts/report/view.js",
];

/// A report, a comparison, an audit or the experiments.
pub(super) const REPORT: Assets = Assets {
    templates: files!["templates/report.html"],
    styles: files!["styles/report.css"],
    scripts: &[REPORT_VIEWS, files!["scripts/report/main.js"]],
    ..RESULTS
};

/// A challenge's outcome, for the projector.
pub const CHALLENGE: Assets = Assets {
    templates: files!["templates/challenge.html"],
    styles: files!["styles/challenge.css"],
    scripts: &[files![
        "scripts/common/example.js",
        "scripts/challenge/steps.js",
        "scripts/challenge/teams.js",
        "scripts/challenge/pictures.js",
        "scripts/challenge/main.js"
    ]],
    ..RESULTS
};

impl Assets {
    pub(crate) fn style(&self) -> String {
        [COMMON_STYLES, self.styles, PRINT_STYLES].concat().join("\n")
    }

    /// The modules become one, so their top-level names must all differ.
    pub(crate) fn script(&self) -> String {
        [COMMON_SCRIPTS, &self.scripts.concat()].concat().into_iter().map(without_imports).collect()
    }
}

/// A module without its imports, and without the word `export`.
fn without_imports(module: &str) -> String {
    let mut script = String::new();
    let mut in_import = false;
    for line in module.lines() {
        if in_import || line.starts_with("import ") {
            in_import = !line.ends_with(';');
        } else {
            script.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]);
        }
    }
    script
}

#[cfg(test)]
mod tests {
    use super::without_imports;

    #[test]
    fn an_import_may_run_over_several_lines() {
        let module = "import { a } from \"a.js\";\nimport {\n  b,\n} from \"b.js\";\nexport const c = a + b;\n";
        assert_eq!(without_imports(module), "const c = a + b;\n");
    }
}
