// The steps that list the teams. None may hint at what was planted, but the last.

import { fromTemplate, html, table } from "../common/dom.js";
import { fixed, percent, percentRange } from "../common/figures.js";

/** @import { Step } from "./steps.js" */

/** As many rows as fit under a heading on a projector. */
const MOST_ROWS = 13;
const MOST_ROWS_IN_LARGE_TYPE = 9;

/**
 * @template Item
 * @param {Item[]} items
 * @param {number} size
 */
function inBatches(items, size) {
  const batches = Math.ceil(items.length / size);
  const each = Math.ceil(items.length / batches);
  return Array.from({ length: batches }, (_, batch) =>
    items.slice(batch * each, (batch + 1) * each),
  );
}

/**
 * A table, as tables side by side and then as several steps, if it is long.
 * @param {{template: string, button: string, problems?: string}} step
 * @param {string[]} headings
 * @param {Child[][]} rows
 * @param {number} sideBySide
 * @returns {Step[]}
 */
function tableSteps({ template, button, problems }, headings, rows, sideBySide) {
  return inBatches(rows, MOST_ROWS * sideBySide).map((screenful, screen) => {
    const tables = inBatches(screenful, MOST_ROWS).map((part) => table(headings, part));
    const style =
      screenful.length > MOST_ROWS_IN_LARGE_TYPE ? "panel row board" : "panel row board large";
    const board = html("div", { class: style }, ...tables);
    return {
      button: screen === 0 ? button : "More teams",
      content: fromTemplate(template, { board, problems }),
    };
  });
}

/** @param {string} name */
export function teamName(name) {
  return html("bdi", { class: "team", title: name }, name);
}

/** @param {number | null} share */
function percentOrNone(share) {
  return share === null ? "none" : percent(share);
}

/**
 * By claim and then by name, so that the order gives no result away.
 * @param {ChallengePage} page
 */
export function claimSteps({ teams, problems }) {
  const claim = (/** @type {ChallengeTeam} */ team) => team.score.claimed ?? -1;
  const rows = teams
    .toSorted((a, b) => claim(b) - claim(a) || a.name.localeCompare(b.name))
    .map(({ name, score }) => [teamName(name), percentOrNone(score.claimed)]);
  const step = { template: "claims-step", button: "", problems: problems.join(", ") };
  return tableSteps(step, ["Team", "Claimed"], rows, 3);
}

/** @param {ChallengePage} page */
export function scoreSteps({ teams }) {
  const isRoomy = teams.length <= MOST_ROWS;
  const loss = (/** @type {number | null} */ share) => fixed(100 * (share ?? 0), 1);
  const row = (/** @type {ChallengeTeam} */ { name, place, score, exposure }) => [
    html("span", {}, place && `${place}. `, teamName(name)),
    html("span", { class: score.is_missed && "missed" }, percentOrNone(score.claimed)),
    percent(score.accuracy),
    ...(isRoomy ? [percentRange(score.interval)] : []),
    ...[score.miss, score.turned].map((share) => (place ? loss(share) : "")),
    html("b", {}, exposure ? "unranked" : score.points),
  ];
  const headings = [
    "Team",
    "Claimed",
    "Real",
    ...(isRoomy ? ["95% interval"] : []),
    "Lost by claim",
    "Lost on pairs",
    "Points",
  ];
  const step = { template: "scores-step", button: "Break the seal" };
  return tableSteps(step, headings, teams.map(row), 2);
}

/**
 * @param {ChallengePage} page
 * @returns {Step[]}
 */
export function exposureSteps({ teams }) {
  const exposed = teams.filter(({ exposure }) => exposure);
  const item = (/** @type {ChallengeTeam} */ { name, exposure }) =>
    html("li", {}, html("b", {}, teamName(name)), html("p", {}, exposure));
  return inBatches(exposed, 3).map((some) => ({
    button: "Why is a team unranked?",
    content: fromTemplate("exposure-step", { teams: some.map(item) }),
  }));
}

/** @param {ChallengePage} page */
export function progressSteps({ teams }) {
  const rows = teams.flatMap(({ name, score, before }) => {
    if (!before) return [];
    const changes = /** @type {const} */ (["claimed", "accuracy"]).map(
      (key) => `${percentOrNone(before[key])} → ${percentOrNone(score[key])}`,
    );
    const points = html("b", {}, `${before.points} → ${score.points}`);
    return [
      [
        teamName(name),
        ...changes,
        points,
        html("span", { class: "mended" }, before.mended.join("; ")),
      ],
    ];
  });
  const headings = ["Team", "Claimed", "Real", "Points", "Stopped relying on"];
  return tableSteps({ template: "progress-step", button: "Before and after" }, headings, rows, 1);
}
