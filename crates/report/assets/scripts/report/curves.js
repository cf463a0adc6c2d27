import { html } from "../common/dom.js";
import { QUARTERS, plot } from "../common/plot.js";

/**
 * @typedef {{false_positive_rate: number | null, recall: number | null, precision: number | null}} Spot
 * @typedef {{curve: CurvePoint[], spot?: Spot, name?: string}} Sweep
 */

/**
 * @param {number | null | undefined} x
 * @param {number | null | undefined} y
 * @returns {[number, number] | null}
 */
function pointIfDefined(x, y) {
  return typeof x === "number" && typeof y === "number" ? [x, y] : null;
}

/**
 * The ROC and the precision-recall curve of each classifier, with a dot at its threshold.
 * @param {Sweep[]} sweeps
 * @param {number} prevalence The precision of guessing.
 */
export function curves(sweeps, prevalence) {
  const axis = (/** @type {string} */ title) => ({ title, ticks: QUARTERS });
  const figure = (
    /** @type {string} */ title,
    /** @type {string} */ hint,
    /** @type {Node} */ chart,
  ) => html("figure", {}, html("figcaption", {}, html("strong", {}, title), ` ${hint}`), chart);
  const roc = plot(axis("false alarm rate (1 − specificity)"), axis("recall"), [
    {
      style: "chance",
      name: "guessing",
      points: [
        [0, 0],
        [1, 1],
      ],
    },
    ...sweeps.map(({ curve, spot, name }, place) => ({
      name,
      style: `series-${place % 6}`,
      points: /** @type {[number, number][]} */ ([
        [0, 0],
        ...curve.map((point) => [point.false_positive_rate, point.recall]),
      ]),
      marker: pointIfDefined(spot?.false_positive_rate, spot?.recall),
    })),
  ]);
  const precision = plot(axis("recall"), axis("precision"), [
    {
      style: "chance",
      name: "guessing",
      points: [
        [0, prevalence],
        [1, prevalence],
      ],
    },
    ...sweeps.map(({ curve, spot, name }, place) => ({
      name,
      style: `series-${place % 6}`,
      points: /** @type {[number, number][]} */ (
        curve.map((point) => [point.recall, point.precision])
      ),
      marker: pointIfDefined(spot?.recall, spot?.precision),
    })),
  ]);
  return [
    figure("ROC curve.", "Top left is best.", roc),
    figure("Precision against recall.", "Top right is best.", precision),
  ];
}
