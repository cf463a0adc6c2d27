// The steps that show what was planted, one leak at a time.

import { fromTemplate } from "../common/dom.js";
import { count } from "../common/figures.js";
import { gapLine } from "../common/gap.js";
import { teamName } from "./teams.js";

/** @import { Step } from "./steps.js" */

const MOST_NAMED_TEAMS = 12;

/**
 * @param {string} name
 * @param {ChallengeScore} score
 */
function attemptRow(name, { claimed, accuracy, is_missed }) {
  const leaky = claimed ?? accuracy;
  const price = { leaky, honest: accuracy, gap: leaky - accuracy, exceeds_noise: is_missed };
  const floor = Math.min(0.5, Math.floor(Math.min(leaky, accuracy) * 10) / 10);
  const verdict = is_missed && leaky < accuracy ? "too modest" : undefined;
  return fromTemplate("attempt-template", { name, line: gapLine(price, floor, verdict) });
}

/**
 * @param {ChallengePage} page
 * @returns {Step[]}
 */
export function leakSteps({ leaks, unplanted, careless, careful }) {
  const step = (/** @type {ChallengeLeak} */ leak, /** @type {number} */ place) => {
    const names = leak.teams.slice(0, MOST_NAMED_TEAMS).flatMap((name) => [", ", teamName(name)]);
    const more = leak.teams.length - MOST_NAMED_TEAMS;
    const content = fromTemplate("leak-step", {
      position: `${place + 1} of ${leaks.length}`,
      title: leak.title,
      description: leak.description,
      attempts: [
        attemptRow("A careless attempt, with this leak alone", leak.score),
        attemptRow("The same, with no leak", unplanted),
      ],
      remedy: leak.remedy,
      leavesTrace: leak.leaves_trace,
      teams: names.length > 0 && names.slice(1),
      more: more > 0 && count(more),
      foundAs: leak.found_as,
    });
    return { button: place === 0 ? "Show the answer" : "Next leak", content };
  };
  const attempts = [
    attemptRow("A careless attempt, with every leak", careless),
    attemptRow("A careful attempt, which undoes them", careful),
  ];
  const summary = { button: "All together", content: fromTemplate("care-step", { attempts }) };
  return [...leaks.map(step), summary];
}
