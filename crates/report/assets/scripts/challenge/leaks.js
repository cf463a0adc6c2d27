// The steps that show what was planted, one leak at a time.

import { html } from "../common/dom.js";
import { count } from "../common/figures.js";
import { gapLine } from "../common/gap.js";
import { sentence } from "./steps.js";
import { teamName } from "./teams.js";

/** @import { Step } from "./steps.js" */

const MOST_NAMED_TEAMS = 12;

/**
 * The last step before the leaks, so that one press too many spoils nothing.
 * @returns {Step}
 */
export function huntStep() {
  return {
    title: "Why did your test not warn you?",
    button: "Next",
    content: [
      html("p", { class: "lede" }, sentence("about-sealed")),
      html("p", { class: "lede" }, "Look at train.csv again, and hand in a second try."),
    ],
  };
}

/**
 * @param {string} name
 * @param {ChallengeScore} score
 */
function attemptRow(name, { claimed, accuracy, is_missed }) {
  const leaky = claimed ?? accuracy;
  const price = { leaky, honest: accuracy, gap: leaky - accuracy, exceeds_noise: is_missed };
  const floor = Math.min(0.5, Math.floor(Math.min(leaky, accuracy) * 10) / 10);
  const key = html("small", {}, "● real, ◆ claimed");
  const verdict = is_missed && leaky < accuracy ? "too modest" : undefined;
  const heading = html("span", { class: "name" }, name, key);
  return html("div", { class: "gap-row" }, heading, ...gapLine(price, floor, verdict));
}

/** @param {ChallengeLeak} leak */
function whoRelied({ leaves_trace, teams }) {
  if (!leaves_trace)
    return ["This one can inflate a claim, but leaves no trace in the predictions."];
  if (teams.length === 0) return ["No team's predictions show it. A stronger leak can hide it."];
  const names = teams.slice(0, MOST_NAMED_TEAMS).flatMap((name) => [", ", teamName(name)]);
  const more = teams.length - MOST_NAMED_TEAMS;
  return [
    html("b", {}, "Relied on, in some round, by "),
    ...names.slice(1),
    more > 0 && ` and ${count(more)} more`,
  ];
}

/**
 * @param {ChallengePage} page
 * @returns {Step[]}
 */
export function leakSteps({ leaks, unplanted, careless, careful }) {
  const step = (/** @type {ChallengeLeak} */ leak, /** @type {number} */ place) => ({
    title: `Leak ${place + 1} of ${leaks.length}: ${leak.title}`,
    button: place === 0 ? "Show the answer" : "Next leak",
    content: [
      html("p", { class: "lede" }, leak.description),
      html(
        "div",
        { class: "panel large" },
        attemptRow("A careless attempt, with this leak alone", leak.score),
        attemptRow("The same, with no leak", unplanted),
        html("p", {}, html("b", {}, "What to do. "), leak.remedy),
        html("p", {}, ...whoRelied(leak)),
      ),
      html(
        "p",
        { class: "small" },
        leak.leaves_trace &&
          "In sealed.csv it was only on unscored rows, to see who would follow it. ",
        `The audit reports it as ${leak.found_as}.`,
      ),
    ],
  });
  const attempts = [
    attemptRow("A careless attempt, with every leak", careless),
    attemptRow("A careful attempt, which undoes them", careful),
  ];
  const advice = ["Before you claim a score, run ", html("code", {}, "spamlab audit train.csv")];
  const summary = {
    title: "What care is worth",
    button: "All together",
    content: [
      html("div", { class: "panel large" }, ...attempts),
      html("p", { class: "lede" }, ...advice),
    ],
  };
  return [...leaks.map(step), summary];
}
