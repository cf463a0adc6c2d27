// The steps that show the whole class in one picture.

import { fromTemplate, setAttributes, svg } from "../common/dom.js";
import { count, percent, sum } from "../common/figures.js";
import { dots } from "../common/plot.js";

/** @import { Step } from "./steps.js" */

const SLOPE = { left: 270, right: 730, top: 70, bottom: 500 };
const SLOPES = {
  claimed: { button: "Break the seal", template: "fall-step", headings: ["Claimed", "Real"] },
  before: { button: "Before and after", template: "progress-step", headings: ["Before", "After"] },
};

/**
 * A line for each team, from its figure on the left to that on the right.
 * @param {string[]} headings
 * @param {number[][]} pairs
 * @param {boolean[]} haveRelied Whether each team relied on a leak.
 */
function slopeChart(headings, pairs, haveRelied) {
  const { left, right, top, bottom } = SLOPE;
  const floor = Math.min(0.5, Math.floor(Math.min(...pairs.flat()) * 10) / 10);
  const y = (/** @type {number} */ share) => top + ((1 - share) / (1 - floor)) * (bottom - top);

  const across = (/** @type {string} */ style, /** @type {number[]} */ [from, to]) =>
    svg("path", { class: style, d: `M${left} ${y(from)}L${right} ${y(to)}`, pathLength: 1 });
  const means = [0, 1].map((side) => sum(pairs.map((pair) => pair[side])) / pairs.length);
  const side = (/** @type {number} */ mean, /** @type {number} */ place) => {
    const x = place === 0 ? left - 135 : right + 135;
    const middle = Math.min(y(mean), bottom - 40) + 25;
    return [
      svg("text", { class: "heading", x: place === 0 ? left : right, y: 30 }, headings[place]),
      svg("text", { class: "mean", x, y: middle }, percent(mean)),
      svg("text", { x, y: middle + 36 }, pairs.length > 1 && "on average"),
    ];
  };
  const description = means.map((mean, place) => `${headings[place]} ${percent(mean)}`).join(", ");
  return svg(
    "svg",
    { class: "slope", viewBox: "0 0 1000 540", role: "img", "aria-label": description },
    [1, floor].flatMap((share) => [
      across("grid", [share, share]),
      svg(
        "text",
        { x: 500, y: y(share) + (share === 1 ? -10 : 30) },
        `${Math.round(share * 100)}%`,
      ),
    ]),
    pairs.map((pair, team) => across(haveRelied[team] ? "team leaky" : "team", pair)),
    means.flatMap(side),
  );
}

/**
 * From each team's earlier figure to its real accuracy, if any team has that figure.
 * @param {ChallengePage} page
 * @param {keyof typeof SLOPES} earlier
 * @returns {Step[]}
 */
export function slopeSteps({ teams }, earlier) {
  const { button, template, headings } = SLOPES[earlier];
  const shown = teams.filter((team) => team[earlier] !== null);
  if (shown.length === 0) return [];
  const pairs = shown.map((team) => [Number(team[earlier]), team.accuracy]);
  const haveRelied = shown.map((team) => team.has_relied);
  const picture = slopeChart(headings, pairs, haveRelied);
  return [{ button, content: fromTemplate(template, { picture }) }];
}

/**
 * @param {ChallengePage} page
 * @returns {Step[]}
 */
export function catchSteps({ teams, marked_messages }) {
  const catches = teams.flatMap(({ caught }) => caught ?? []).sort((a, b) => a - b);
  if (catches.length === 0) return [];
  const caught = catches[Math.floor(catches.length / 2)];
  const picture = dots(`${caught} of ${marked_messages} caught`, marked_messages, caught, [
    "caught",
    "wrong",
  ]);
  setAttributes(picture, { "--across": Math.ceil(Math.sqrt(marked_messages * 3.5)) });
  const content = fromTemplate("catch-step", {
    picture,
    caught,
    range: catches.length > 1 && `${count(catches[0])} to ${count(catches[catches.length - 1])}`,
  });
  return [{ button: "What was caught?", content }];
}
