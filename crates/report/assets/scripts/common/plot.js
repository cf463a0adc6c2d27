import { html, svg } from "./dom.js";
import { percent } from "./figures.js";

/**
 * @typedef {[number, number]} Point
 * @typedef {{title: string, ticks: number[], show?: (tick: number) => string}} Axis
 * @typedef {{style: string, points: Point[], name?: string, marker?: Point | null, hasDots?: boolean}} Series
 */

const PLOT = { width: 380, height: 290, left: 56, right: 20, top: 14, bottom: 48 };
export const QUARTERS = [0, 0.25, 0.5, 0.75, 1];

/**
 * Round ticks that end at 100% and start below every share.
 * @param {number[]} shares
 */
export function ticksBelow(shares) {
  const lowest = Math.min(...shares);
  const step = [1, 2, 5, 10, 20].find((step) => 1 - (5 * step) / 100 < lowest) ?? 20;
  const steps = Math.min(5, Math.floor(((1 - lowest) * 100) / step) + 1);
  return Array.from({ length: steps + 1 }, (_, tick) => 1 - ((steps - tick) * step) / 100);
}

/**
 * The upright axis of a chart whose lines show accuracy.
 * @param {Series[]} series
 */
export function accuracyAxis(series) {
  const shares = series.flatMap(({ points }) => points.map(([, accuracy]) => accuracy));
  return { title: "accuracy", ticks: ticksBelow(shares) };
}

/**
 * @param {Axis} axis
 * @param {number} from
 * @param {number} to
 */
function scale({ ticks }, from, to) {
  const [low, high] = [ticks[0], ticks[ticks.length - 1]];
  return (/** @type {number} */ value) => from + ((value - low) / (high - low || 1)) * (to - from);
}

/**
 * Lines differ by dash as well as by colour, and named ones get a legend.
 * @param {Axis} x
 * @param {Axis} y
 * @param {Series[]} series
 */
export function plot(x, y, series) {
  const { width, height, left, right, top, bottom } = PLOT;
  const [floor, edge] = [height - bottom, width - right];
  const [across, up] = [scale(x, left, edge), scale(y, floor, top)];
  const tickText = (/** @type {Axis} */ axis, /** @type {number} */ tick) =>
    axis.show?.(tick) ?? `${Math.round(100 * tick)}%`;
  const grid = [
    y.ticks.map((tick) => [
      svg("line", { class: "grid", x1: left, x2: edge, y1: up(tick), y2: up(tick) }),
      svg("text", { x: left - 7, y: up(tick) + 4, "text-anchor": "end" }, tickText(y, tick)),
    ]),
    x.ticks.map((tick) => svg("text", { x: across(tick), y: floor + 19 }, tickText(x, tick))),
    svg("text", { class: "title", x: (left + edge) / 2, y: height - 7 }, x.title),
    svg(
      "text",
      { class: "title", transform: `translate(11 ${(top + floor) / 2}) rotate(-90)` },
      y.title,
    ),
  ];
  const lines = series.map(({ style, points }) =>
    svg("polyline", {
      class: `line ${style}`,
      points: points.map(([a, b]) => `${across(a).toFixed(1)},${up(b).toFixed(1)}`).join(" "),
    }),
  );
  const markers = series.map(({ style, marker, points, hasDots }) =>
    (hasDots ? points : marker ? [marker] : []).map(([a, b]) =>
      svg("circle", { class: `marker ${style}`, cx: across(a), cy: up(b), r: hasDots ? 4 : 6 }),
    ),
  );
  const frame = {
    class: "plot",
    viewBox: `0 0 ${width} ${height}`,
    "text-anchor": "middle",
    role: "img",
    "aria-label": `${y.title} against ${x.title}`,
  };
  // An inner frame cuts off what lies outside the axes.
  const inside = { x: left - 7, y: top - 7, width: edge - left + 14, height: floor - top + 14 };
  const clipped = svg(
    "svg",
    { ...inside, viewBox: Object.values(inside).join(" ") },
    lines,
    markers,
  );
  return html("div", svg("svg", frame, grid, clipped), lineLegend(series));
}

/** @param {Series[]} series */
function lineLegend(series) {
  const entry = (/** @type {Series} */ { style, name }) => {
    const stroke = svg("polyline", { class: `line ${style}`, points: "1,4 31,4" });
    return html("span", svg("svg", { viewBox: "0 0 32 8", "aria-hidden": "true" }, stroke), name);
  };
  return html("p", { class: "legend centred" }, series.filter(({ name }) => name).map(entry));
}

/**
 * A share as a figure and a bar.
 * @param {string} name
 * @param {number | null} share
 * @param {{meaning?: string, style?: string}} [more]
 */
export function meter(name, share, { meaning, style = "" } = {}) {
  return html(
    "div",
    { class: `meter ${style}`, "--share": share ?? 0 },
    html("span", { class: "name" }, name),
    html("strong", percent(share)),
    html("span", { class: "bar" }),
    meaning && html("small", meaning),
  );
}

/**
 * @param {string} description
 * @param {number} all
 * @param {number} some How many of them, from the first, have the first of the `styles`.
 * @param {[string, string]} styles
 */
export function dots(description, all, some, styles) {
  const marks = Array.from({ length: all }, (_, place) =>
    html("i", { class: `dot ${styles[place < some ? 0 : 1]}` }),
  );
  return html("div", { class: "dots", role: "img", "aria-label": description }, marks);
}
