import { html } from "../common/dom.js";
import { QUARTERS, plot } from "../common/plot.js";

/**
 * @typedef {{false_positive_rate: number | null, recall: number | null, precision: number | null}} Spot
 * @typedef {{curve: CurvePoint[], spot: Spot, name: string}} Sweep
 */

const LOW_CORNER = [0, 0.02, 0.04, 0.06, 0.08, 0.1];
const HIGH_CORNER = [0.8, 0.85, 0.9, 0.95, 1];

/**
 * One line for each classifier, with a dot at its threshold.
 * @param {Sweep[]} sweeps
 * @param {keyof Spot} x
 * @param {keyof Spot} y
 * @param {[number, number][]} start
 */
function seriesOf(sweeps, x, y, start) {
  const point = (/** @type {Spot} */ spot) => /** @type {[number, number]} */ ([spot[x], spot[y]]);
  return sweeps.map(({ curve, spot, name }, place) => ({
    name,
    style: `series-${place % 6}`,
    points: [...start, ...curve.map(point)],
    marker: spot[x] === null || spot[y] === null ? null : point(spot),
  }));
}

/**
 * @param {number} from
 * @param {number} to
 * @returns {import("../common/plot.js").Series}
 */
function guessing(from, to) {
  return {
    style: "chance",
    name: "guessing",
    points: [
      [0, from],
      [1, to],
    ],
  };
}

/**
 * @param {string} title
 * @param {string} hint
 * @param {Node} chart
 */
function captioned(title, hint, chart) {
  return html("figure", html("figcaption", html("strong", title), ` ${hint}`), chart);
}

/**
 * The ROC and the precision-recall curves, and their best corners where a curve reaches them.
 * @param {Sweep[]} sweeps
 * @param {number} prevalence The precision of guessing.
 */
export function curves(sweeps, prevalence) {
  const axis = (/** @type {string} */ title, ticks = QUARTERS) => ({ title, ticks });
  const alarms = "false alarm rate (1 − specificity)";
  const roc = seriesOf(sweeps, "false_positive_rate", "recall", [[0, 0]]);
  const precision = seriesOf(sweeps, "recall", "precision", []);
  const charts = [
    captioned(
      "ROC curve.",
      "Top left is best.",
      plot(axis(alarms), axis("recall"), [guessing(0, 1), ...roc]),
    ),
    captioned(
      "Precision against recall.",
      "Top right is best.",
      plot(axis("recall"), axis("precision"), [guessing(prevalence, prevalence), ...precision]),
    ),
  ];
  const reachesCorner = roc.some(({ points }) => points.some(([x, y]) => x < 0.1 && y > 0.8));
  if (!reachesCorner) return charts;
  const [low, high] = [axis(alarms, LOW_CORNER), axis("recall", HIGH_CORNER)];
  return [
    charts,
    captioned("ROC curve,", "its top left corner.", plot(low, high, roc)),
    captioned(
      "Precision against recall,",
      "its top right corner.",
      plot(high, axis("precision", HIGH_CORNER), precision),
    ),
  ];
}
