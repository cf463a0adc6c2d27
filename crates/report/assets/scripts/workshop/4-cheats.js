import { byId, fill, fromTemplate, html, table } from "../common/dom.js";
import { count, gapBetween, named, percent, ratio, scoreText } from "../common/figures.js";
import { capitalised, measureOf, namesOf } from "../common/measures.js";
import { meter, plot, ticksBelow } from "../common/plot.js";
import { countsAt, thresholdPosition } from "./3-errors.js";
import { slider } from "./controls.js";

/** @import { LessonStore } from "./state.js" */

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

/**
 * @param {LessonStore} store
 * @param {WorkshopPage} page
 */
export function cheatAMeasure(store, { lesson, measures }) {
  store.view(["threshold"], (state) => {
    const position = thresholdPosition(lesson.sweep, state.threshold);
    fill(byId("our-measures"), measureCards(countsAt(lesson.sweep, position), measures));
    byId("our-threshold").textContent = scoreText(lesson.sweep[position].threshold);
    byId("race-threshold-flag").textContent = String(lesson.sweep[position].threshold);
  });
  raceCheats(store, lesson, measures);
  foldTwoMeasures(store, measures);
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
      part: count(part),
      whole: count(whole),
    });
  });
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
 * @param {LessonStore} store
 * @param {Lesson} lesson
 * @param {MeasureRow[]} measures
 */
function raceCheats(store, { held_out: report, positive, sweep }, measures) {
  /** @type {(position: number) => Contender} */
  const oursAt = (position) => {
    const [[hits, misses], [alarms, passes]] = countsAt(sweep, position);
    const [recall, alarmRate] = [hits / (hits + misses), alarms / (alarms + passes)];
    return {
      name: "Our filter",
      flags: (sought) => [recall * sought, alarmRate * (BATCH - sought)],
    };
  };
  byId("race-one-label").hidden = report.labels.length === 2;
  const own = (BATCH * report.per_label[positive].messages) / report.messages;
  const positionIn = slider(store, "rarity", {
    max: RARITIES.length - 1,
    start: Math.max(
      0,
      RARITIES.findLastIndex((sought) => sought <= own),
    ),
    text: (position) => count(RARITIES[position]),
  });
  store.view(["rarity", "threshold"], (state) => {
    const ours = oursAt(thresholdPosition(sweep, state.threshold));
    const sought = RARITIES[positionIn(state)];
    const row = (/** @type {Contender} */ contender) => {
      const scores = scoresOf(contender, sought);
      const cell = (/** @type {typeof COMPARED[number]} */ key) =>
        html(key === contender.boast ? "mark" : "span", {}, shareOfFlags(scores[key]));
      return [contender.name, ...COMPARED.map(cell)];
    };
    fill(byId("race-table"), [
      table(["Filter", ...namesOf(measures, ...COMPARED)], [ours, ...CHEATS].map(row)),
    ]);
    fill(byId("race-chart"), [raceChart(ours, sought, positive)]);
    byId("race-leader").textContent = raceLeader(ours, sought);
    byId("rarity-flag").textContent = String(sought / BATCH);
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
  const ticks = ticksBelow(lines.flatMap((one) => one.points.map(([, accuracy]) => accuracy)));
  const across = {
    title: `share of the mail that is ${named(positive)}`,
    ticks: [0, 0.1, 0.2, 0.3, 0.4, 0.5],
  };
  return plot(across, { title: "accuracy", ticks }, lines);
}

/**
 * @param {LessonStore} store
 * @param {MeasureRow[]} measures
 */
function foldTwoMeasures(store, measures) {
  const range = { max: 100, text: (/** @type {number} */ value) => `${value}%` };
  slider(store, "precision", range);
  slider(store, "recall", range);
  store.view(["precision", "recall"], (state) => {
    const [precision, recall] = [state.precision / 100, state.recall / 100];
    fill(byId("means"), [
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
    ]);
  });
}
