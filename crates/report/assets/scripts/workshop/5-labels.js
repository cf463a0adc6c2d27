import { byId, fill, fillById, fillSlots, html, table } from "../common/dom.js";
import { count, named, percent, ratio, several, sum } from "../common/figures.js";
import { commonestMistake, confusionMatrix, labelsToShow } from "../common/matrix.js";
import { namesOf } from "../common/measures.js";
import { meter } from "../common/plot.js";
import { store } from "./state.js";

/** @param {WorkshopPage} page */
export function moreLabels({ lesson: { heat_map: heatMap }, measures }) {
  const { own, labels, matrix, long_neighbour } = heatMap;
  const all = sum(matrix.map(sum));
  const worst = commonestMistake(matrix);
  const rows = [
    ["true/predicted", ...labels],
    ...matrix.map((row, label) => [labels[label], ...row]),
  ];
  // One long message of the winning label may answer for many others.
  const isLong = long_neighbour?.label === labels[worst.column];
  fillSlots(byId("labels"), {
    isOwn: own,
    labels: labels.length,
    all,
    accuracy: percent(sum(matrix.map((row, label) => row[label])) / all),
    csv: rows.map((row) => row.join(",")).join("\n"),
    missed: named(labels[worst.row]),
    given: named(labels[worst.column]),
    isLong,
    words: isLong && long_neighbour.words,
    answered: isLong && long_neighbour.answered,
  });
  byId("own-matrix").hidden = !own;
  byId("example-matrix").hidden = own;
  huntForMistake(heatMap, worst);
  oneAgainstTheRest(heatMap, worst.row, measures);
  askAboutScarcity(heatMap, worst);
}

/**
 * @param {HeatMap} heatMap
 * @param {Cell} worst
 */
function huntForMistake({ labels, matrix }, worst) {
  const countOf = (/** @type {Cell} */ { row, column }) => matrix[row][column];
  const mistakes = matrix.flatMap((counts, row) => counts.filter((_, column) => column !== row));
  const isCommonest = (/** @type {Cell} */ cell) =>
    cell.row !== cell.column && countOf(cell) === countOf(worst);
  const grid = confusionMatrix(labels, matrix, (heatCell) =>
    store.update({ heatCell, foundMistake: store.get().foundMistake || isCommonest(heatCell) }),
  );
  fillById("heat-map", grid.element);

  const feedback = (/** @type {Cell} */ cell) => {
    const name = grid.describe(cell);
    if (cell.row === cell.column)
      return ["Not a mistake.", ` That cell, ${name}, counts right answers.`];
    const share = ` That cell, ${name}, holds ${count(countOf(cell))} of the ${several(sum(mistakes), "mistake")}.`;
    if (!isCommonest(cell)) return ["Not quite.", `${share} Another holds more.`];
    const ties = mistakes.filter((messages) => messages === countOf(worst)).length - 1;
    return [
      "Yes.",
      ties > 0
        ? `${share} It ties with ${several(ties, "other")}. The next questions are about ${grid.describe(worst)}.`
        : share,
    ];
  };
  store.view(
    ["heatCell", "foundMistake", "showAnswers"],
    ({ heatCell, foundMistake, showAnswers }) => {
      const cell = heatCell ?? (showAnswers ? worst : null);
      const [mark, words] = cell ? feedback(cell) : [];
      grid.mark(cell);
      byId("labels-guess").classList.toggle("answered", foundMistake || showAnswers);
      fillById("heat-feedback", heatCell && html("strong", mark), words);
    },
  );
}

/**
 * Any one label against all the others is the two-by-two matrix of a filter.
 * @param {HeatMap} heatMap
 * @param {number} start
 * @param {MeasureRow[]} measures
 */
function oneAgainstTheRest({ labels, matrix }, start, measures) {
  const picker = /** @type {HTMLSelectElement} */ (byId("label"));
  fill(
    picker,
    labels.map((label) => html("option", label)),
  );
  picker.addEventListener("change", () => store.update({ label: picker.selectedIndex }));
  store.view(["label"], (state) => {
    const label = state.label ?? start;
    const [name, hits] = [named(labels[label]), matrix[label][label]];
    const misses = sum(matrix[label]) - hits;
    const alarms = sum(matrix.map((row) => row[label])) - hits;
    const passes = sum(matrix.map(sum)) - hits - misses - alarms;
    picker.selectedIndex = label;
    const rows = [
      [`Really ${name}`, hits, misses],
      ["Really another", alarms, passes],
    ];
    fillById("label-counts", table(["Cases", `Called ${name}`, "Called another"], rows));
    /** @type {[string, number, number, string][]} */
    const parts = [
      ["precision", hits, alarms, "in its column"],
      ["recall", hits, misses, "in its row"],
      ["specificity", passes, alarms, "in the other rows"],
    ];
    const meters = parts.map(([key, part, rest, where]) =>
      meter(namesOf(measures, key)[0], ratio(part, part + rest), {
        meaning:
          part + rest > 0
            ? `${count(part)} of the ${count(part + rest)} ${where}`
            : `there is nothing ${where}`,
      }),
    );
    fillById("label-measures", meters);
  });
}

/**
 * @param {HeatMap} heatMap
 * @param {Cell} worst
 */
function askAboutScarcity({ labels, matrix }, { row, column }) {
  const sizes = matrix.map(sum);
  const isScarcer = sizes[row] < sizes[column];
  byId("scarce-guess").dataset.right = isScarcer ? "could" : "could-not";
  fillSlots(byId("scarce-guess"), {
    missedSize: sizes[row],
    givenSize: sizes[column],
    fewer: isScarcer && percent(1 - sizes[row] / sizes[column]),
  });

  const largest = Math.max(...sizes);
  const missRate = (/** @type {number} */ label) =>
    ratio(sizes[label] - matrix[label][label], sizes[label]) ?? 0;
  const shown = labelsToShow(matrix).sort((a, b) => sizes[a] - sizes[b]);
  const highest = Math.max(...shown.map(missRate));
  const bar = (
    /** @type {string} */ style,
    /** @type {number} */ share,
    /** @type {Child} */ text,
  ) => html("span", { class: `inline-bar ${style}`, "--share": share }, html("span", text));
  const rows = shown.map((label) => [
    html(label === row ? "mark" : "span", labels[label]),
    bar("", sizes[label] / largest, sizes[label]),
    bar("leaky", missRate(label) / highest, percent(missRate(label))),
  ]);
  fillById("scarcity", table(["Label, scarcest first", "Examples", "Share missed"], rows));
}
