// Each leak's two scores on one line, which opens to its story.

import { html } from "./dom.js";
import { fixed, points, several } from "./figures.js";
import { gapLine, gapVerdict } from "./gap.js";
import { ticksBelow } from "./plot.js";

/** @typedef {Experiment & Price} Measured Its figures are null only if it was skipped. */

/** @param {Experiment[]} experiments */
export function experimentList(experiments) {
  const leaks = /** @type {Measured[]} */ (experiments);
  const scale = (/** @type {Experiment} */ { measure, scored_on }) => `${measure}, on ${scored_on}`;
  const alike = leaks.filter((leak) => scale(leak) === scale(leaks[0]));
  const others = leaks.filter((leak) => !alike.includes(leak));
  const lead = alike.length > 1 ? "All measured alike, so compare them" : "Measured";
  const unlike = "Each measured its own way: compare a row's two scores, not the rows";
  const key = html(
    "p",
    { class: "legend" },
    html("span", {}, html("i", { class: "pin honest" }), "done properly"),
    html("span", {}, html("i", { class: "pin leaky" }), "with the leak"),
    html("span", { class: "on-screen" }, "Open a row for its story."),
  );
  const note =
    "Gaps are in percentage points, averaged over repeated splits. “Within noise” means that the " +
    "gap is no larger than its usual swings from one repeat to the next.";
  const rows = html(
    "div",
    { id: "experiments" },
    ...experimentGroup(`${lead}: ${scale(leaks[0])}`, alike, () => null),
    ...(others.length > 0 ? experimentGroup(unlike, others, scale) : []),
  );
  return [html("div", { class: "panel" }, key, rows), html("p", { class: "small" }, note)];
}

/**
 * Rows on one axis.
 * @param {string} heading
 * @param {Measured[]} leaks
 * @param {(leak: Experiment) => string | null} caption
 */
function experimentGroup(heading, leaks, caption) {
  const scores = leaks.filter((leak) => !leak.skipped).flatMap((leak) => [leak.honest, leak.leaky]);
  const ticks = ticksBelow([1, ...scores]);
  const tick = (/** @type {number} */ share, /** @type {number} */ place) =>
    html("span", { "--at": place / (ticks.length - 1) }, `${Math.round(100 * share)}%`);
  const axis = html("span", { class: "ticks" }, ...ticks.map(tick));
  return [
    html("div", { class: "gap-row group" }, html("h4", {}, heading), axis),
    ...leaks.map((leak) => experimentRow(leak, ticks[0], caption(leak))),
  ];
}

/**
 * @param {Measured} leak
 * @param {number} floor
 * @param {string | null} caption
 */
function experimentRow(leak, floor, caption) {
  const name = html("span", { class: "name" }, leak.title, caption && html("small", {}, caption));
  const result = leak.skipped
    ? [html("span", { class: "skipped" }, `Cannot run here: ${leak.skipped}.`)]
    : gapLine(leak, floor);
  const part = (/** @type {string} */ title, /** @type {string} */ text) =>
    html("div", {}, html("dt", {}, title), html("dd", {}, text));
  const measured = () =>
    `${points(leak.leaky, leak.honest)} points over ${several(leak.repeats, "repeat")}, with noise of ` +
    `±${fixed(100 * leak.noise, 1)}: ${gapVerdict(leak)}. ${leak.notes.join(" ")}`;
  const story = html(
    "dl",
    { class: "story" },
    part("The mistake", leak.mistake),
    part("Why it misleads", leak.why),
    part("Done properly", leak.remedy),
    !leak.skipped && part("Measured", measured()),
  );
  return html(
    "details",
    { class: "experiment", id: `story-${leak.name}` },
    html("summary", { class: "gap-row" }, name, ...result),
    story,
  );
}
