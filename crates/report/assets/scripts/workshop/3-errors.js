import { caseBrowser } from "../common/cases.js";
import { curves } from "../common/curves.js";
import { byId, chip, fill, html, slider } from "../common/dom.js";
import { count, ratio, scoreText, several } from "../common/figures.js";
import { confusionMatrix } from "../common/matrix.js";
import { meter } from "../common/plot.js";
import { multipleChoice } from "./guess.js";

const CELL_NAMES = [
  ["caught", "too lazy"],
  ["too eager", "let through"],
];
const COSTS = [1 / 20, 1 / 5, 1 / 2, 1, 2, 5, 10, 20, 50, 100];

/** @param {WorkshopPage} page */
export function twoErrors({ lesson: { sweep, positive, held_out }, negative, cases }) {
  // The lowest threshold flags everything.
  const { hits: positives, false_alarms: negatives } = sweep[0];
  const labels = [positive, negative];
  const countsAt = (/** @type {Cut} */ { hits, false_alarms }) => [
    [hits, positives - hits],
    [false_alarms, negatives - false_alarms],
  ];
  const start = sweep.findIndex((cut) => cut.threshold === 0);
  let [cut, picked] = [sweep[start], { row: 1, column: 0 }];

  const showCases = () => {
    const { row, column } = picked;
    const inCell = (/** @type {Case} */ { label, score }) =>
      (label === positive) === (row === 0) && (score ?? 0) > cut.threshold === (column === 0);
    const distance = (/** @type {Case} */ one) => Math.abs((one.score ?? 0) - cut.threshold);
    const found = cases.filter(inCell).sort((a, b) => distance(a) - distance(b));
    const title = `${labels[row]} called ${labels[column]}`;
    fill(byId("errors-cases"), [caseBrowser(title, found, countsAt(cut)[row][column], positive)]);
  };
  const onPick = (/** @type {typeof picked} */ cell) => {
    picked = cell;
    showCases();
  };
  const matrix = confusionMatrix(labels, countsAt(cut), onPick, CELL_NAMES);
  fill(byId("errors-matrix"), [
    matrix.element,
    html("p", { class: "small centred" }, "Pick a cell to read its messages."),
  ]);

  const draw = (/** @type {number} */ position) => {
    cut = sweep[position];
    const spot = {
      precision: ratio(cut.hits, cut.hits + cut.false_alarms),
      recall: cut.hits / positives,
      false_positive_rate: cut.false_alarms / negatives,
    };
    matrix.update(countsAt(cut));
    matrix.pick(picked);
    fill(byId("histogram"), histogram(sweep, position, labels));
    fill(byId("errors-measures"), errorMeters(countsAt(cut), labels));
    fill(
      byId("errors-curves"),
      curves(
        [{ curve: held_out.curve, spot, name: "every threshold" }],
        positives / held_out.messages,
      ),
    );
    byId("clinic").textContent =
      `At your threshold, this test would find ${Math.round(100 * spot.recall)} of 100 ill people, ` +
      `and frighten ${Math.round(100 * spot.false_positive_rate)} of 100 healthy ones.`;
    byId("threshold-flag").textContent = String(cut.threshold);
    return scoreText(cut.threshold);
  };
  const moveTo = slider("threshold", draw, { max: sweep.length - 1, value: start });
  askAboutThreshold();
  weighErrors(sweep, moveTo);
}

function askAboutThreshold() {
  const choices = [
    { text: "Fewer errors of both kinds", right: false },
    { text: "Fewer too eager, more too lazy", right: true },
    { text: "More too eager, fewer too lazy", right: false },
  ];
  multipleChoice(byId("errors-guess"), choices, [
    "A higher threshold flags less, so it raises fewer false alarms and misses more. A threshold " +
      "only trades one error for the other; it takes a better filter to cut both.",
  ]);
}

/**
 * @param {number[][]} counts
 * @param {string[]} labels
 */
function errorMeters([[hits, misses], [alarms, passes]], [positive, negative]) {
  const one = (
    /** @type {string} */ name,
    /** @type {number} */ part,
    /** @type {number} */ rest,
    /** @type {string} */ words,
  ) =>
    meter(name, ratio(part, part + rest), {
      meaning: `${count(part)} of the ${count(part + rest)} ${words}`,
    });
  return [
    one("Precision", hits, alarms, `flagged really are ${positive}`),
    one("Recall", hits, misses, `${positive} are caught`),
    one("Specificity", passes, alarms, `${negative} are let through`),
  ];
}

/**
 * A bar between each two thresholds: positives above the line, the rest below.
 * @param {Cut[]} sweep
 * @param {number} position
 * @param {string[]} labels
 */
function histogram(sweep, position, [positive, negative]) {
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
  const frame = {
    class: "histogram",
    role: "img",
    "aria-label": "How many messages have each score",
    "--cut": position / bins.length,
  };
  return [
    html(
      "figcaption",
      { class: "sides" },
      html("span", {}, "← let through"),
      html("span", {}, "hatched bars are errors"),
      html("span", {}, "flagged →"),
    ),
    html("div", frame, ...bars, chip(positive, positive), chip(negative, positive)),
  ];
}

/**
 * @param {Cut[]} sweep
 * @param {(position: number) => void} moveThreshold
 */
function weighErrors(sweep, moveThreshold) {
  const choices = [
    { text: "Too eager: a job offer lands in the junk folder", right: true },
    { text: "Too lazy: an advert lands in the inbox", right: false },
  ];
  multipleChoice(byId("cost-guess"), choices, [
    "Most people would rather delete ten adverts than lose one real message. But that is a " +
      "judgement, and no measure makes it for you: were the advert a convincing fraud, you might " +
      "choose the other way. Set your own price.",
  ]);
  let cheapest = 0;
  const draw = (/** @type {number} */ position) => {
    const price = COSTS[position];
    const misses = (/** @type {Cut} */ cut) => sweep[0].hits - cut.hits;
    const costs = sweep.map((cut) => price * cut.false_alarms + misses(cut));
    cheapest = costs.indexOf(Math.min(...costs));
    const cut = sweep[cheapest];
    byId("cheapest").textContent =
      `At that price the cheapest threshold is ${scoreText(cut.threshold)}, with ` +
      `${count(cut.false_alarms)} too eager and ${count(misses(cut))} too lazy.`;
    return price < 1 ? `1/${1 / price} of a too-lazy one` : several(price, "too-lazy one");
  };
  slider("cost", draw, { max: COSTS.length - 1, value: COSTS.indexOf(10) });
  byId("go-cheapest").addEventListener("click", () => {
    moveThreshold(cheapest);
    byId("threshold").focus({ preventScroll: true });
    byId("histogram").scrollIntoView();
  });
}
