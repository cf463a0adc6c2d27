// Each leak's two scores on one line, which opens to its story.

import { fromTemplate, html } from "./dom.js";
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
  return fromTemplate("experiments-template", {
    alike: experimentGroup(`${lead}: ${scale(leaks[0])}`, alike),
    others: others.length > 0 && experimentGroup(unlike, others, scale),
  });
}

/**
 * Rows on one axis.
 * @param {string} heading
 * @param {Measured[]} leaks
 * @param {(leak: Experiment) => string} [caption]
 */
function experimentGroup(heading, leaks, caption) {
  const scores = leaks.filter((leak) => !leak.skipped).flatMap((leak) => [leak.honest, leak.leaky]);
  const ticks = ticksBelow([1, ...scores]);
  const tick = (/** @type {number} */ share, /** @type {number} */ place) =>
    html("span", { "--at": place / (ticks.length - 1) }, `${Math.round(100 * share)}%`);
  return [
    fromTemplate("experiment-axis-template", { heading, ticks: ticks.map(tick) }),
    leaks.map((leak) => experimentRow(leak, ticks[0], caption?.(leak))),
  ];
}

/**
 * @param {Measured} leak
 * @param {number} floor
 * @param {string} [caption]
 */
function experimentRow(leak, floor, caption) {
  const { name, title, skipped, mistake, why, remedy } = leak;
  const measured = !skipped && {
    line: gapLine(leak, floor),
    points: points(leak.leaky, leak.honest),
    repeats: several(leak.repeats, "repeat"),
    noise: fixed(100 * leak.noise, 1),
    verdict: gapVerdict(leak),
    notes: leak.notes.join(" "),
  };
  const slots = { title, caption, skipped, mistake, why, remedy, ...measured };
  return html(
    "details",
    { class: "experiment", id: `story-${name}` },
    fromTemplate("experiment-template", slots),
  );
}
