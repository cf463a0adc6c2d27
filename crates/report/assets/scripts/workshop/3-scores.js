// A message's margin: in words, and among all the others.

import { byId, fillById, html, setAttributes } from "../common/dom.js";
import { scoreText, several } from "../common/figures.js";

const MOST_TICKS = 6;
/** The engine settles a tie by adding 2⁻²⁰ to the winner. */
const TIE_BREAK = 1e-6;

/**
 * @param {number} score
 * @param {Measure} measure
 * @param {string[]} sides The label looked for, and the other.
 */
export function scoreInWords(score, measure, sides) {
  const nearer = sides[score > 0 ? 0 : 1];
  if (Math.abs(score) < TIE_BREAK) return `margin 0: a tie, settled for ${nearer}`;
  const lead = measure === "Overlap" ? `${several(Math.abs(score), "word")} nearer` : "nearer";
  return `margin ${scoreText(score)}: ${lead} to ${nearer} mail`;
}

/**
 * A bar between each two thresholds: positives above the line, the rest below.
 * @param {ThresholdCounts[]} sweep
 * @param {number} position
 * @param {HTMLElement[]} chips For the two halves.
 */
export function drawHistogram(sweep, position, chips) {
  const bins = sweep.slice(1).map((next, place) => ({
    above: sweep[place].hits - next.hits,
    below: sweep[place].false_alarms - next.false_alarms,
  }));
  const tallest = Math.max(...bins.flatMap(({ above, below }) => [above, below]));
  const bars = bins.map(({ above, below }, place) =>
    html(
      "span",
      { class: place < position ? "passed" : "flagged" },
      html("i", { class: "above", "--height": above / tallest }),
      html("i", { class: "below", "--height": below / tallest }),
    ),
  );
  fillById("bars", bars, chips);
  setAttributes(byId("bars"), { "--cut": position / bins.length });
}

/**
 * Evenly spaced thresholds, 0 among them. The two outermost are off the even scale.
 * @param {ThresholdCounts[]} sweep
 * @param {number} zero Its position.
 */
export function scoreTicks(sweep, zero) {
  const end = sweep.length - 1;
  const every = [1, 2, 5, 10].find((step) => end / step <= MOST_TICKS) ?? 20;
  const isTick = (/** @type {number} */ place) =>
    place === zero || ((place - zero) % every === 0 && place > 0 && place < end);
  const tick = (/** @type {number} */ place) =>
    html("span", { "--at": place / end }, scoreText(sweep[place].threshold));
  return [...sweep.keys()].filter(isTick).map(tick);
}
