import { byId, fill, html, pageData } from "../common/dom.js";
import { percent, percentRange } from "../common/figures.js";
import { gapLine } from "../common/gap.js";
import { createStore } from "../common/store.js";
import { offerTheme } from "../common/theme.js";

/** @type {ChallengePage} */
const outcome = pageData();

/** @param {ChallengeScore[]} scores The scale starts at the tenth below the lowest of them. */
function floorOf(scores) {
  const figures = scores.flatMap(({ claimed, accuracy }) => [claimed ?? 1, accuracy]);
  return Math.min(0.9, Math.floor(Math.min(...figures) * 10) / 10);
}

/**
 * @param {Child[]} name
 * @param {ChallengeScore} score
 * @param {number} floor
 * @param {Child[]} remarks
 */
function scoreRow(name, { claimed, accuracy, is_missed }, floor, remarks) {
  const gap = (claimed ?? accuracy) - accuracy;
  const price = { leaky: claimed ?? accuracy, honest: accuracy, gap, exceeds_noise: is_missed };
  const line =
    claimed === null
      ? [html("span", { class: "centred" }, `got ${percent(accuracy)}`)]
      : gapLine(price, floor, is_missed && gap < 0 ? "too modest" : undefined);
  return html(
    "li",
    {},
    html("div", { class: "gap-row" }, html("span", { class: "name" }, ...name), ...line),
    ...remarks.map((remark) => remark && html("p", { class: "remarks" }, remark)),
  );
}

/** By claim and then by name, so that the order gives no result away. */
function drawClaims() {
  const claim = (/** @type {ChallengeTeam} */ team) => team.score.claimed ?? -1;
  const teams = outcome.teams.toSorted(
    (a, b) => claim(b) - claim(a) || a.name.localeCompare(b.name),
  );
  const row = (/** @type {ChallengeTeam} */ { name, score }) =>
    html(
      "li",
      { class: "claim" },
      html("bdi", { class: "name" }, name),
      html("b", {}, score.claimed === null ? "no claim" : percent(score.claimed)),
    );
  fill(byId("claim-list"), teams.map(row));
  const problems = outcome.problems.flatMap((problem) => [html("br"), html("bdi", {}, problem)]);
  fill(byId("problems"), [html("b", {}, "Not graded"), ...problems]);
  byId("problems").hidden = problems.length === 0;
}

function drawScores() {
  const floor = floorOf(outcome.teams.map(({ score }) => score));
  const row = (/** @type {ChallengeTeam} */ { name, place, score, remarks }) => {
    const points = score.claimed === null ? "No" : score.points;
    const detail = html("small", {}, `${points} points, interval ${percentRange(score.interval)}`);
    return scoreRow([place && `${place}. `, html("bdi", {}, name), detail], score, floor, remarks);
  };
  fill(byId("score-list"), outcome.teams.map(row));
}

function drawLeaks() {
  const { leaks, unplanted, careful } = outcome;
  const floor = floorOf([...leaks.map(({ score }) => score), unplanted, careful]);
  const row = (/** @type {ChallengeLeak} */ leak) => {
    const finding = html("small", {}, `The audit reports ${leak.found_as}`);
    const names = leak.teams.flatMap((name, index) => [index > 0 && ", ", html("bdi", {}, name)]);
    const fooled = names.length > 0 && html("b", {}, "Relied on by ", ...names);
    const remarks = [`${leak.description} ${leak.remedy}`, fooled];
    return scoreRow([leak.title, finding], leak.score, floor, remarks);
  };
  fill(byId("leak-list"), [
    ...leaks.map(row),
    scoreRow(["Nothing planted"], unplanted, floor, [
      "The mail's own campaigns were left in, and a random split puts them on both sides.",
    ]),
    scoreRow(["A careful attempt"], careful, floor, [
      "It undoes every leak, and keeps near copies on one side.",
    ]),
  ]);
}

// The step is not stored: a page that was rehearsed must still open at the claims.
function offerSteps() {
  for (const control of document.querySelectorAll("button[data-go]")) {
    const step = byId(control.getAttribute("data-go") ?? "");
    control.addEventListener("click", () => {
      for (const section of document.querySelectorAll("section")) section.hidden = section !== step;
      step.focus({ preventScroll: true });
      scrollTo(0, 0);
    });
  }
}

offerTheme(createStore({ theme: /** @type {Theme} */ ("system") }));
drawClaims();
drawScores();
drawLeaks();
offerSteps();
