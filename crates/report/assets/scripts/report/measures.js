import { html, table } from "../common/dom.js";
import { count, fixed, percent, percentRange } from "../common/figures.js";

/**
 * @typedef {{name: string, key: string, value: number | null, meaning: string, plain?: boolean}} Measured
 * A `plain` one is a number, and not a share.
 */

/**
 * The measures that fit this report, the headline ones first.
 * @param {ScoreReport} report
 * @returns {{headline: Measured[], further: Measured[]}}
 */
function measuresOf(report) {
  const one = (
    /** @type {string} */ name,
    /** @type {keyof ScoreReport} */ key,
    /** @type {string} */ meaning,
    plain = false,
  ) => ({
    name,
    key,
    value: /** @type {number | null} */ (report[key]),
    meaning: report.undefined[key] ?? meaning,
    plain,
  });
  const { positive, prevalence } = report;
  /** @type {Measured[]} */
  const headline = [
    one("Accuracy", "accuracy", "of all verdicts were right"),
    one("Baseline", "baseline_accuracy", `from always saying ${report.baseline_label}`),
  ];
  const further = [
    one("Balanced accuracy", "balanced_accuracy", "mean recall over the labels"),
    one("MCC", "mcc", "1 is perfect, 0 is guessing", true),
    one("Kappa", "kappa", "agreement beyond chance", true),
  ];
  if (positive === null) {
    headline.push({
      name: "Macro F1",
      key: "macro_f1",
      value: report.macro.f1,
      meaning: "every label counting equally",
    });
    return { headline, further };
  }
  headline.push(
    one("Precision", "precision", `of those called ${positive} were ${positive}`),
    one("Recall", "recall", `of the ${positive} was caught`),
  );
  further.unshift(
    one("Specificity", "specificity", "of the rest was let through"),
    one("F1", "f1", "precision and recall in one"),
    one(`F${report.beta}`, "f_beta", `recall weighs ${report.beta} times precision`),
  );
  further.push(
    one("ROC area", "roc_auc", "0.5 is guessing", true),
    one("PR area", "pr_auc", "precision, averaged over recall", true),
    one(
      "Total cost ratio",
      "total_cost_ratio",
      `above 1 beats no filter; cost ${report.cost}`,
      true,
    ),
  );
  if (prevalence !== null) {
    further.push(
      one(
        "Precision, restated",
        "precision_at_prevalence",
        `if ${percent(prevalence)} of mail is ${positive}`,
      ),
    );
  }
  return { headline, further };
}

/**
 * @param {string} name
 * @param {string} figure
 * @param {Child[]} notes
 */
export function tile(name, figure, ...notes) {
  const lines = notes.map((note) => note && html("small", {}, note));
  return html("p", { class: "tile" }, html("span", {}, name), html("strong", {}, figure), ...lines);
}

/** @param {ScoreReport} report */
export function headlineTiles(report) {
  const tiles = measuresOf(report).headline.map(({ name, key, value, meaning }) => {
    const interval = report.intervals[key];
    return tile(
      name,
      percent(value),
      meaning,
      interval && `95% interval ${percentRange(interval)}`,
    );
  });
  return html("div", { class: "panel tiles" }, ...tiles);
}

/** @param {ScoreReport} report */
export function furtherMeasures(report) {
  const rows = measuresOf(report).further.map(({ name, key, value, meaning, plain }) => {
    const interval = report.intervals[key];
    return [
      name,
      plain && value !== null ? fixed(value, 3) : percent(value),
      interval &&
        (plain ? interval.map((end) => fixed(end, 3)).join(" to ") : percentRange(interval)),
      html("span", { class: "meaning" }, meaning),
    ];
  });
  return table(["Measure", "Value", "95% interval", "Meaning"], rows);
}

/** @param {ScoreReport} report */
export function perLabel(report) {
  const shares = (/** @type {LabelFigures} */ one) =>
    [one.precision, one.recall, one.f1].map(percent);
  const rows = report.labels.map((label) => {
    const figures = report.per_label[label];
    return [label, count(figures.messages), ...shares(figures)];
  });
  rows.push(["macro average", "", ...shares(report.macro)]);
  return table(["Label", "Messages", "Precision", "Recall", "F1"], rows);
}
