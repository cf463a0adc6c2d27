import { caseBrowser } from "../common/cases.js";
import { bringIntoView, byId, chip, fillById, fillSlots, html } from "../common/dom.js";
import { count, named, scoreText, several } from "../common/figures.js";
import { cellNames, confusionMatrix } from "../common/matrix.js";
import { drawHistogram, scoreInWords, scoreTicks } from "./3-scores.js";
import { slider } from "./controls.js";
import { store } from "./state.js";

/** @param {WorkshopPage} page */
export function twoErrors(page) {
  const { lesson, wording } = page;
  fillSlots(byId("errors"), {
    dividesByLength: lesson.measure !== "Overlap",
    ticks: scoreTicks(lesson.sweep, thresholdPosition(lesson.sweep, null)),
    eagerExample: wording.eager_example,
    lazyExample: wording.lazy_example,
  });
  tradeErrors(page);
  weighErrors(lesson);
}

/**
 * The matrix at one threshold, with the label looked for first.
 * @param {ThresholdCounts[]} sweep
 * @param {number} position
 */
export function countsAt(sweep, position) {
  // The lowest threshold flags everything.
  const [all, { hits, false_alarms }] = [sweep[0], sweep[position]];
  return [
    [hits, all.hits - hits],
    [false_alarms, all.false_alarms - false_alarms],
  ];
}

/**
 * The position of the learner's threshold, which starts at 0.
 * @param {ThresholdCounts[]} sweep
 * @param {number | null} chosen
 */
export function thresholdPosition(sweep, chosen) {
  return chosen ?? sweep.findIndex((cut) => cut.threshold === 0);
}

/** @param {number[][]} counts */
function errorsInWords([[hits, misses], [alarms, passes]]) {
  const tally = `${count(alarms)} too eager, and ${count(misses)} too lazy.`;
  if (hits + alarms === 0)
    return `Nothing is flagged, which is the same as having no filter. ${tally}`;
  if (misses + passes === 0) return `Everything is flagged, so a flag tells you nothing. ${tally}`;
  return tally;
}

/** @param {WorkshopPage} page */
function tradeErrors({ lesson, negative, wording, cases }) {
  const { sweep, positive, measure, held_out } = lesson;
  const others = held_out.labels.filter((label) => label !== positive);
  const labels = [positive, others.length === 1 ? others[0] : negative];
  const sides = [named(positive), negative];
  const positionIn = slider("threshold", {
    max: sweep.length - 1,
    start: thresholdPosition(sweep, null),
    text: (position) => scoreText(sweep[position].threshold),
    also: { casePage: 0 },
  });
  const pick = (/** @type {Cell} */ errorCell) => {
    store.update({ errorCell, casePage: 0 });
    bringIntoView(byId("errors-cases"));
  };
  // Real mail is shown first, since spam can be offensive.
  const firstCell = lesson.seeks_ham ? { row: 0, column: 1 } : { row: 1, column: 0 };
  const matrix = confusionMatrix(labels, countsAt(sweep, 0), pick, {
    names: cellNames(wording, 0),
    inSentences: sides,
  });
  fillById("errors-matrix", matrix.element);

  const chips = labels.map((label) => chip(label, positive));
  store.view(["threshold"], (state) => {
    const position = positionIn(state);
    const { threshold } = sweep[position];
    const counts = countsAt(sweep, position);
    matrix.update(counts);
    drawHistogram(sweep, position, chips);
    fillById("errors-tally", errorsInWords(counts));
    byId("tie-rule").hidden = threshold !== 0;
    fillById("threshold-flag", String(threshold));
  });
  store.view(["threshold", "errorCell", "casePage"], (state) => {
    const cell = state.errorCell ?? firstCell;
    const { row, column } = cell;
    const { threshold } = sweep[positionIn(state)];
    const inCell = (/** @type {Case} */ { label, score }) =>
      (label === positive) === (row === 0) && (score ?? 0) > threshold === (column === 0);
    const distance = (/** @type {Case} */ one) => Math.abs((one.score ?? 0) - threshold);
    const onTurn = (/** @type {number} */ casePage) => store.update({ casePage });
    const browser = caseBrowser(
      { id: "cases", page: state.casePage, onTurn },
      {
        title: matrix.describe(cell),
        // The verdicts that it was surest of come first.
        cases: cases.filter(inCell).sort((a, b) => distance(b) - distance(a)),
        total: countsAt(sweep, positionIn(state))[row][column],
        positive,
        describeScore: (score) => scoreInWords(score, measure, sides),
      },
    );
    matrix.mark(cell);
    fillById("errors-cases", browser);
  });
}

/** @param {Lesson} lesson */
function weighErrors({ sweep, costs }) {
  const positionIn = slider("cost", {
    max: costs.length - 1,
    start: costs.indexOf(1),
    text: (position) =>
      costs[position] < 1
        ? `1/${1 / costs[position]} of a too-lazy one`
        : several(costs[position], "too-lazy one"),
  });
  const cheapestAt = (/** @type {number} */ position) => {
    const losses = sweep.map((cut) => costs[position] * cut.false_alarms - cut.hits);
    return losses.indexOf(Math.min(...losses));
  };
  store.view(["cost"], (state) => {
    const cheapest = cheapestAt(positionIn(state));
    fillById(
      "cheapest",
      html("b", `The cheapest threshold is then ${scoreText(sweep[cheapest].threshold)}: `),
      errorsInWords(countsAt(sweep, cheapest)),
    );
  });
  byId("go-cheapest").addEventListener("click", () => {
    store.update({ threshold: cheapestAt(positionIn(store.get())), casePage: 0 });
    byId("threshold").focus({ preventScroll: true });
    byId("histogram").scrollIntoView();
  });
}
