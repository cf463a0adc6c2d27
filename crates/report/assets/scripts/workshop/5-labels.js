import { byId, fill, html, table } from "../common/dom.js";
import { count, named, percent, ratio, several, sum } from "../common/figures.js";
import { commonestMistake, confusionMatrix, labelsToShow } from "../common/matrix.js";
import { namesOf } from "../common/measures.js";
import { meter } from "../common/plot.js";
import { multipleChoice } from "./guess.js";

/** @import { LessonStore } from "./state.js" */

/**
 * @param {LessonStore} store
 * @param {WorkshopPage} page
 */
export function moreLabels(store, { lesson: { heat_map: heatMap }, measures }) {
  const { own, labels, matrix } = heatMap;
  const all = sum(matrix.map(sum));
  const accuracy = percent(sum(matrix.map((row, label) => row[label])) / all);
  byId("labels-source").textContent = own
    ? `This is our filter on the mail's own ${labels.length} labels. It is ${accuracy} accurate.`
    : `Here is a worked example: a reader of ${count(all)} handwritten digits, ${accuracy} accurate.`;
  byId("own-matrix").hidden = !own;
  byId("example-matrix").hidden = own;
  if (!own) {
    const rows = [
      ["true/predicted", ...labels],
      ...matrix.map((row, label) => [labels[label], ...row]),
    ];
    byId("digits").textContent = rows.map((row) => row.join(",")).join("\n");
  }
  const worst = commonestMistake(matrix);
  huntForMistake(store, heatMap, worst);
  askWhoPays(store, heatMap, worst);
  oneAgainstTheRest(store, heatMap, worst.row, measures);
  askAboutScarcity(store, heatMap, worst);
  nameLongNeighbour(heatMap, worst);
}

/**
 * Where one long message of the winning label is the cause, more examples would not help.
 * @param {HeatMap} heatMap
 * @param {Cell} worst
 */
function nameLongNeighbour({ labels, matrix, long_neighbour }, worst) {
  if (long_neighbour?.label !== labels[worst.column]) return;
  const { label, words, answered } = long_neighbour;
  byId("why-loses").textContent =
    `Here the cause is length. One ${named(label)} message has ${count(words)} distinct words, so it ` +
    `shares words with almost anything, and it was the nearest neighbour of ${count(answered)} of the ` +
    `${count(sum(matrix.map(sum)))} messages. More examples would not mend that. Dividing each count ` +
    "by the messages' lengths does: add --classifier jaccard to the command below.";
}

/**
 * @param {LessonStore} store
 * @param {HeatMap} heatMap
 * @param {Cell} worst
 */
function huntForMistake(store, { labels, matrix }, worst) {
  const countOf = (/** @type {Cell} */ { row, column }) => matrix[row][column];
  const mistakes = matrix.flatMap((counts, row) => counts.filter((_, column) => column !== row));
  const isCommonest = (/** @type {Cell} */ cell) =>
    cell.row !== cell.column && countOf(cell) === countOf(worst);
  const grid = confusionMatrix(labels, matrix, (heatCell) =>
    store.update({ heatCell, foundMistake: store.get().foundMistake || isCommonest(heatCell) }),
  );
  fill(byId("heat-map"), [grid.element]);

  const feedback = (/** @type {Cell} */ cell) => {
    const name = grid.describe(cell);
    if (cell.row === cell.column)
      return ["Not a mistake.", ` That cell, ${name}, counts right answers.`];
    const share = ` That cell, ${name}, holds ${count(countOf(cell))} of the ${several(sum(mistakes), "mistake")}.`;
    if (!isCommonest(cell)) return ["Not quite.", `${share} Another holds more.`];
    const ties = mistakes.filter((messages) => messages === countOf(worst)).length - 1;
    return ["Yes.", ties > 0 ? `${share} It ties with ${several(ties, "other")}.` : share];
  };
  store.view(
    ["heatCell", "foundMistake", "showAnswers"],
    ({ heatCell, foundMistake, showAnswers }) => {
      const cell = heatCell ?? (showAnswers ? worst : null);
      const [mark, words] = cell ? feedback(cell) : [];
      grid.mark(cell);
      byId("labels-guess").classList.toggle("answered", foundMistake || showAnswers);
      fill(byId("heat-feedback"), [heatCell && html("strong", {}, mark), words]);
    },
  );
}

/**
 * Words about the commonest mistake. A worksheet must not name its labels, so it has A and B.
 * @param {string[]} labels
 * @param {Cell} worst
 * @param {(missed: string, given: string) => string} words
 */
function aboutMistake(labels, { row, column }, words) {
  const onScreen = words(named(labels[row]), named(labels[column]));
  return html("span", { "data-on-worksheet": words("A", "B") }, onScreen);
}

/**
 * @param {LessonStore} store
 * @param {HeatMap} heatMap
 * @param {Cell} worst
 */
function askWhoPays(store, { labels }, worst) {
  const [missed, given] = [named(labels[worst.row]), named(labels[worst.column])];
  const about = aboutMistake.bind(null, labels, worst);
  fill(byId("pays-question"), [
    "Each label has a precision and a recall of its own. ",
    about((a, b) => `When ${a} is called ${b}, which of them fall?`),
  ]);
  const choices = [
    { text: about((a, b) => `The precision of ${a}, and the recall of ${b}`), right: false },
    { text: about((a, b) => `The recall of ${a}, and the precision of ${b}`), right: true },
    { text: about((a) => `Only those of ${a}`), right: false },
  ];
  multipleChoice(store, "pays-guess", choices, [
    `One mistake is both kinds of error: too lazy about ${missed}, and too eager about ${given}. ` +
      "A label's row gives its recall, and its column gives its precision.",
  ]);
}

/**
 * Any one label against all the others is the two-by-two matrix of a filter.
 * @param {LessonStore} store
 * @param {HeatMap} heatMap
 * @param {number} start
 * @param {MeasureRow[]} measures
 */
function oneAgainstTheRest(store, { labels, matrix }, start, measures) {
  const picker = /** @type {HTMLSelectElement} */ (byId("label"));
  fill(
    picker,
    labels.map((label) => html("option", {}, label)),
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
      [`Really ${name}`, count(hits), count(misses)],
      ["Really another", count(alarms), count(passes)],
    ];
    fill(byId("label-counts"), [table(["Cases", `Called ${name}`, "Called another"], rows)]);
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
    fill(byId("label-measures"), meters);
  });
}

/**
 * @param {LessonStore} store
 * @param {HeatMap} heatMap
 * @param {Cell} worst
 */
function askAboutScarcity(store, { labels, matrix }, { row, column }) {
  const sizes = matrix.map(sum);
  const [missed, given] = [named(labels[row]), named(labels[column])];
  const isScarcer = sizes[row] < sizes[column];
  const question = (/** @type {string} */ a, /** @type {string} */ b) =>
    `Add up their rows. Could ${a} be losing to ${b} because it is scarcer?`;
  fill(byId("scarce-question"), [aboutMistake(labels, { row, column }, question)]);
  const choices = [
    { text: "It could", right: isScarcer },
    { text: "It could not", right: !isScarcer },
  ];
  multipleChoice(store, "scarce-guess", choices, [
    `The row of ${missed} holds ${count(sizes[row])}, and that of ${given} holds ${count(sizes[column])}. `,
    isScarcer
      ? `That is ${percent(1 - sizes[row] / sizes[column])} fewer, so scarcity may play a part.`
      : "It is not the scarcer of the two, so the cause lies elsewhere.",
  ]);

  const largest = Math.max(...sizes);
  const missRate = (/** @type {number} */ label) =>
    ratio(sizes[label] - matrix[label][label], sizes[label]) ?? 0;
  const shown = labelsToShow(matrix).sort((a, b) => sizes[a] - sizes[b]);
  const highest = Math.max(...shown.map(missRate));
  const bar = (
    /** @type {string} */ style,
    /** @type {number} */ share,
    /** @type {string} */ text,
  ) => html("span", { class: `inline-bar ${style}`, "--share": share }, html("span", {}, text));
  const rows = shown.map((label) => [
    html(label === row ? "mark" : "span", {}, labels[label]),
    bar("", sizes[label] / largest, count(sizes[label])),
    bar("leaky", missRate(label) / highest, percent(missRate(label))),
  ]);
  fill(byId("scarcity"), [table(["Label, scarcest first", "Examples", "Share missed"], rows)]);
}
