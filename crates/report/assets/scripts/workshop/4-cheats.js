import { byId, fillById, fromTemplate, html, table } from "../common/dom.js";
import { count, gapBetween, named, percent, ratio, scoreText } from "../common/figures.js";
import { capitalised, measureOf, namesOf } from "../common/measures.js";
import { accuracyAxis, meter, plot } from "../common/plot.js";
import { countsAt, thresholdPosition } from "./3-errors.js";
import { slider } from "./controls.js";
import { store } from "./state.js";

/**
 * Of `sought` messages with the label and the rest of the batch, how many of each are flagged.
 * @typedef {{name: string, boast?: string, flags: (sought: number) => [number, number]}} Contender
 */

const BATCH = 1000;
/** Never 1: flagging that one message would be a perfect filter, and no cheat. */
const RARITIES = [2, 5, 10, 20, 30, 50, 70, 100, 150, 200, 250, 300, 400, 500];
const COMPARED = /** @type {const} */ (["accuracy", "precision", "recall"]);

/** @type {Contender} */
const NEVER_FLAG = { name: "Flag nothing", boast: "accuracy", flags: () => [0, 0] };
/** @type {Contender[]} */
const CHEATS = [
  NEVER_FLAG,
  { name: "Flag one sure case", boast: "precision", flags: () => [1, 0] },
  { name: "Flag everything", boast: "recall", flags: (sought) => [sought, BATCH - sought] },
];

/** @param {WorkshopPage} page */
export function cheatAMeasure({ lesson, measures }) {
  raceCheats(lesson, measures);
  foldTwoMeasures(measures);
}

/** @param {number | null} share Null for the precision of a filter that flags nothing. */
function shareOfFlags(share) {
  return share === null ? "no flags" : percent(share);
}

/**
 * @param {number[][]} counts Chapter 3's matrix.
 * @param {MeasureRow[]} measures
 */
function measureCards([[hits, misses], [alarms, passes]], measures) {
  const parts = {
    accuracy: [hits + passes, hits + misses + alarms + passes],
    precision: [hits, hits + alarms],
    recall: [hits, hits + misses],
  };
  return COMPARED.map((key) => {
    const { name, meaning } = measureOf(measures, key);
    const [part, whole] = parts[key];
    return fromTemplate("measure-template", {
      term: html("a", { class: "term", href: `#term-${key}` }, capitalised(name)),
      share: shareOfFlags(ratio(part, whole)),
      meaning: whole > 0 && meaning,
      part,
      whole,
    });
  });
}

/**
 * Our filter makes each kind of error at its measured rate.
 * @param {number[][]} counts Chapter 3's matrix.
 * @returns {Contender}
 */
function asContender([[hits, misses], [alarms, passes]]) {
  const [recall, alarmRate] = [hits / (hits + misses), alarms / (alarms + passes)];
  return { name: "Our filter", flags: (sought) => [recall * sought, alarmRate * (BATCH - sought)] };
}

/**
 * @param {Contender} contender
 * @param {number} sought
 */
function scoresOf({ flags }, sought) {
  const [hits, alarms] = flags(sought);
  return {
    accuracy: (BATCH - alarms - (sought - hits)) / BATCH,
    precision: ratio(hits, hits + alarms),
    recall: hits / sought,
  };
}

/**
 * @param {Lesson} lesson
 * @param {MeasureRow[]} measures
 */
function raceCheats({ held_out: report, positive, sweep }, measures) {
  byId("race-one-label").hidden = report.labels.length === 2;
  const own = (BATCH * report.per_label[positive].messages) / report.messages;
  const positionIn = slider("rarity", {
    max: RARITIES.length - 1,
    start: Math.max(
      0,
      RARITIES.findLastIndex((sought) => sought <= own),
    ),
    text: (position) => count(RARITIES[position]),
  });
  store.view(["rarity", "threshold"], (state) => {
    const position = thresholdPosition(sweep, state.threshold);
    const { threshold } = sweep[position];
    const counts = countsAt(sweep, position);
    const ours = asContender(counts);
    const sought = RARITIES[positionIn(state)];
    const row = (/** @type {Contender} */ contender) => {
      const scores = scoresOf(contender, sought);
      const cell = (/** @type {typeof COMPARED[number]} */ key) =>
        html(key === contender.boast ? "mark" : "span", shareOfFlags(scores[key]));
      return [contender.name, COMPARED.map(cell)];
    };
    fillById(
      "race-table",
      table(["Filter", namesOf(measures, ...COMPARED)], [ours, ...CHEATS].map(row)),
    );
    fillById("race-chart", raceChart(ours, sought, positive));
    fillById("our-measures", measureCards(counts, measures));
    fillById("our-threshold", scoreText(threshold));
    fillById("race-threshold-flag", String(threshold));
    fillById("race-leader", raceLeader(ours, sought));
    fillById("rarity-flag", String(sought / BATCH));
  });
}

/**
 * @param {Contender} ours
 * @param {number} sought
 */
function raceLeader(ours, sought) {
  const accuracies = (/** @type {number} */ at) =>
    /** @type {[number, number]} */ ([ours, NEVER_FLAG].map((one) => scoresOf(one, at).accuracy));
  const [own, cheat] = accuracies(sought).map(percent);
  const lead = gapBetween(...accuracies(sought));
  if (lead < 0)
    return `Flagging nothing is more accurate than our filter: ${cheat} against ${own}.`;
  if (lead === 0) return `Flagging nothing is as accurate as our filter: ${cheat}.`;
  const isEverPassed = gapBetween(...accuracies(RARITIES[0])) < 0;
  const outlook = isEverPassed
    ? "Go further left."
    : "It raised so few false alarms that the cheat never passes it here.";
  return `Our filter is more accurate than flagging nothing: ${own} against ${cheat}. ${outlook}`;
}

/**
 * @param {Contender} ours
 * @param {number} sought
 * @param {string} positive
 */
function raceChart(ours, sought, positive) {
  const line = (/** @type {Contender} */ contender, /** @type {string} */ style) => {
    const point = (/** @type {number} */ at) =>
      /** @type {[number, number]} */ ([at / BATCH, scoresOf(contender, at).accuracy]);
    return { name: contender.name, style, points: RARITIES.map(point), marker: point(sought) };
  };
  const lines = [line(ours, "honest"), line(NEVER_FLAG, "leaky")];

  const across = {
    title: `share of the mail that is ${named(positive)}`,
    ticks: [0, 0.1, 0.2, 0.3, 0.4, 0.5],
  };
  return plot(across, accuracyAxis(lines), lines);
}

/** @param {MeasureRow[]} measures */
function foldTwoMeasures(measures) {
  const range = { max: 100, text: (/** @type {number} */ value) => `${value}%` };
  slider("precision", range);
  slider("recall", range);
  store.view(["precision", "recall"], (state) => {
    const [precision, recall] = [state.precision / 100, state.recall / 100];
    fillById(
      "means",
      meter("Plain average", (precision + recall) / 2, {
        meaning: "(precision + recall) ÷ 2",
        style: "leaky",
      }),
      meter(
        measureOf(measures, "f1").name,
        ratio(2 * precision * recall, precision + recall) ?? 0,
        {
          meaning: "2 × precision × recall ÷ (precision + recall)",
        },
      ),
    );
  });
}
