// The steps that name the teams. Only those of the leaks may hint at what was planted.

import { fromTemplate, html, table } from "../common/dom.js";
import { exampleRows } from "../common/example.js";
import { count, percent } from "../common/figures.js";
import { splitSketch, timeline } from "../common/pictures.js";

/** @import { Step } from "./steps.js" */

/** As many as fit under a heading on a projector, in large type. */
const MOST_ROWS = 10;
const MOST_NAMED_TEAMS = 4;

/**
 * @param {string} button
 * @param {string[]} headings
 * @param {Child[][]} rows
 * @param {string} template Each step is one of these, with a part of the table as its `board`.
 * @param {import("../common/dom.js").Slots} slots
 * @returns {Step[]}
 */
function tableSteps(button, headings, rows, template, slots) {
  const screens = Math.ceil(rows.length / MOST_ROWS);
  const each = Math.ceil(rows.length / screens);
  return Array.from({ length: screens }, (_, screen) => ({
    button: screen === 0 ? button : "More teams",
    content: fromTemplate(template, {
      ...slots,
      board: table(headings, rows.slice(screen * each, (screen + 1) * each)),
    }),
  }));
}

/** @param {string} name */
function teamName(name) {
  return html("bdi", { title: name }, name);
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
  const rows = teams
    .toSorted((a, b) => (b.claimed ?? -1) - (a.claimed ?? -1) || a.name.localeCompare(b.name))
    .map(({ name, claimed }) => [teamName(name), percentOrNone(claimed)]);
  return tableSteps("", ["Team", "Claim"], rows, "claims-step", { problems: problems.join(", ") });
}

/** @param {ChallengePage} page */
export function rankingSteps({ teams }) {
  const row = (/** @type {ChallengeTeam} */ team) => [
    html("span", team.place && `${team.place}. `, teamName(team.name)),
    percentOrNone(team.claimed),
    percent(team.accuracy),
    html("b", team.has_seen_sealed_mail ? "†" : team.points, team.has_relied && "*"),
  ];
  return tableSteps(
    "The points",
    ["Team", "Claim", "Real", "Points"],
    teams.map(row),
    "ranking-step",
    {
      hasRelied: teams.some((team) => team.has_relied),
      hasSeen: teams.some((team) => team.has_seen_sealed_mail),
    },
  );
}

/** @param {string[]} names */
function someNames(names) {
  const shown = names.slice(0, MOST_NAMED_TEAMS).flatMap((name) => [", ", teamName(name)]);
  const more = names.length - MOST_NAMED_TEAMS;
  return names.length > 0 && [shown.slice(1), more > 0 && ` and ${count(more)} more`];
}

/** @param {ChallengeLeak} leak */
function leakPicture({ name, description, example }) {
  if (name === "oversampling") return splitSketch(5);
  // New mail does have an id, so the timeline would be false.
  if (name === "id-order") return example && html("p", description);
  return timeline(`the ${example?.cell ?? "input"} is filled in`);
}

/**
 * @param {ChallengePage} page
 * @returns {Step[]}
 */
export function leakSteps({ leaks }) {
  return leaks.map((leak, place) => ({
    button: place === 0 ? "Show the answers" : "Next leak",
    content: fromTemplate("leak-step", {
      position: `${place + 1} of ${leaks.length}`,
      title: leak.title,
      example: leak.example ? exampleRows(leak.example) : html("p", leak.description),
      picture: leakPicture(leak),
      remedy: leak.remedy,
      relying: someNames(leak.relying),
      mended: someNames(leak.mended),
    }),
  }));
}
