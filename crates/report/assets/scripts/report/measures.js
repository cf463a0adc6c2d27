import { html, table } from "../common/dom.js";
import { count, percent } from "../common/figures.js";
import { capitalised, namesOf } from "../common/measures.js";

/**
 * @param {string} name
 * @param {Child} figure
 * @param {Child[]} notes
 */
export function tile(name, figure, ...notes) {
  const lines = notes.map((note) => note && html("small", note));
  return html("p", { class: "tile" }, html("span", name), html("strong", figure), lines);
}

/** @param {MeasureRow[]} measures */
export function headlineTiles(measures) {
  const tiles = measures
    .filter(({ rank }) => rank === "headline")
    .map(({ name, value, note, interval }) =>
      tile(capitalised(name), value, note, interval && `95% interval ${interval}`),
    );
  return html("div", { class: "panel tiles tiled" }, tiles);
}

/** @param {MeasureRow[]} measures */
export function furtherMeasures(measures) {
  const rows = measures
    .filter(({ rank }) => rank === "usual" || rank === "on_request")
    .map(({ title, value, interval, note }) => [
      title,
      value,
      interval,
      html("span", { class: "meaning faint" }, note),
    ]);
  return table(["Measure", "Value", "95% interval", "Meaning"], rows);
}

/**
 * Their names. With no positive label they are means over the labels.
 * @param {MeasureRow[]} measures
 * @param {ScoreReport} report
 */
export function precisionAndRecall(measures, { positive }) {
  const names = namesOf(measures, "precision", "recall");
  return positive === null ? names.map((name) => `${name}, macro average`) : names;
}

/** @param {Scores} scores */
export function perLabel({ report, measures }) {
  const shares = (/** @type {Averages} */ one) => [one.precision, one.recall, one.f1].map(percent);
  const rows = report.labels.map((label) => {
    const figures = report.per_label[label];
    return [label, figures.messages, shares(figures)];
  });
  rows.push(["macro average", "", shares(report.macro)]);
  return table(["Label", "Messages", namesOf(measures, "precision", "recall", "f1")], rows);
}

/**
 * An accuracy, with how many messages it rests on.
 * @param {{accuracy: number | null, messages: number}} tally
 */
export function accuracyOnSome({ accuracy, messages }) {
  return messages === 0 ? "none" : `${percent(accuracy)} of ${count(messages)}`;
}
