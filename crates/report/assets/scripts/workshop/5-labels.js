import { byId, fill, html, table } from "../common/dom.js";
import { count, percent, ratio, sum } from "../common/figures.js";
import { commonestMistake, confusionMatrix, labelsToShow } from "../common/matrix.js";
import { multipleChoice, question } from "./guess.js";

/** @param {HeatMap} heatMap */
export function moreLabels(heatMap) {
  const { own, labels, matrix } = heatMap;
  const sizes = matrix.map(sum);
  const accuracy = percent(sum(matrix.map((row, label) => row[label])) / sum(sizes));
  byId("labels-source").textContent = own
    ? `This is the filter on this corpus's own ${labels.length} labels. It is ${accuracy} accurate.`
    : `Here is a worked example: a reader of ${count(sum(sizes))} handwritten digits, ${accuracy} accurate.`;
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
  const [missed, given] = [labels[worst.row], labels[worst.column]];
  const mistakes = sum(sizes) - sum(matrix.map((row, label) => row[label]));
  const reading = html(
    "p",
    { class: "small centred", role: "status" },
    "Each cell counts one pairing.",
  );
  const grid = confusionMatrix(labels, matrix, ({ row, column }) => {
    const messages = matrix[row][column];
    reading.textContent = `“${labels[row]}” was called “${labels[column]}” in ${count(messages)} of ${count(sizes[row])} cases.`;
    settle(row !== column && messages === worst.messages ? "Yes." : "Not quite.");
  });
  grid.at(worst).classList.add("worst");
  fill(byId("heat-map"), [grid.element, reading]);
  const settle = question(byId("labels-guess"), [
    `“${missed}” called “${given}” makes up ${count(worst.messages)} of the ${count(mistakes)} mistakes. `,
    `The other way round, the count is ${count(matrix[worst.column][worst.row])}.`,
  ]);

  askAboutScarcity(heatMap, worst);
}

/**
 * @param {HeatMap} heatMap
 * @param {{row: number, column: number}} worst
 */
function askAboutScarcity({ labels, matrix }, { row, column }) {
  const sizes = matrix.map(sum);
  const [missed, given] = [labels[row], labels[column]];
  const isScarcer = sizes[row] < sizes[column];
  byId("scarce-question").textContent =
    `Could “${missed}” be losing to “${given}” because it is scarcer?`;
  const choices = [
    { text: "It could", right: isScarcer },
    { text: "It could not", right: !isScarcer },
  ];
  multipleChoice(byId("scarce-guess"), choices, [
    `Add up their rows: “${missed}” has ${count(sizes[row])}, and “${given}” has ${count(sizes[column])}. `,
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
