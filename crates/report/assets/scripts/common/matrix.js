import { aside, button, fill, html, scroller, setAttributes, tableOfCells } from "./dom.js";
import { count, named, sum } from "./figures.js";

const MOST_MATRIX_LABELS = 20;
/** With more, a column is narrow, and its counts are small and have no commas. */
const MOST_WIDE_COLUMNS = 5;
/** A longer name stands upright above a narrow column. */
const LONGEST_SHORT_NAME = 3;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * The largest cell off the diagonal, or the first cell if there is no mistake.
 * @param {number[][]} matrix
 */
export function commonestMistake(matrix) {
  let worst = { row: 0, column: 0, messages: 0 };
  matrix.forEach((counts, row) =>
    counts.forEach((messages, column) => {
      if (row !== column && messages > worst.messages) worst = { row, column, messages };
    }),
  );
  return worst;
}

/**
 * Every label, or as many as fit of those most often confused.
 * @param {number[][]} matrix
 */
export function labelsToShow(matrix) {
  const worst = commonestMistake(matrix);
  const trouble = matrix.map((counts, label) =>
    label === worst.row || label === worst.column
      ? Number.MAX_SAFE_INTEGER
      : sum(counts) + sum(matrix.map((other) => other[label])) - 2 * counts[label],
  );
  const ranked = [...matrix.keys()].sort((a, b) => trouble[b] - trouble[a]);
  return ranked.slice(0, MOST_MATRIX_LABELS).sort((a, b) => a - b);
}

/**
 * What to call the four cells of a filter's matrix.
 * @param {Wording} wording
 * @param {number} positive The row of the label that is looked for.
 */
export function cellNames({ hit, pass }, positive) {
  const name = (/** @type {number} */ row, /** @type {number} */ column) => {
    if (row === column) return row === positive ? hit : pass;
    return row === positive ? "too lazy" : "too eager";
  };
  return [0, 1].map((row) => [0, 1].map((column) => name(row, column)));
}

/**
 * A confusion matrix whose cells are buttons. Tab enters it once; the arrow keys move within it.
 * @param {string[]} labels
 * @param {number[][]} matrix
 * @param {(cell: Cell) => void} onPick
 * @param {{names?: string[][], inSentences?: string[]}} [words] What to call each cell and label.
 */
export function confusionMatrix(
  labels,
  matrix,
  onPick,
  { names, inSentences = labels.map(named) } = {},
) {
  const describe = (/** @type {Cell} */ { row, column }) =>
    `${inSentences[row]} called ${inSentences[column]}`;
  const shown = labelsToShow(matrix);
  const written = shown.length > MOST_WIDE_COLUMNS ? String : count;
  const cells = shown.map((row, down) =>
    shown.map((column, across) =>
      button(
        {
          class: row === column ? "right" : "mistake",
          onkeydown: (event) => steer(event, down, across),
        },
        () => onPick({ row, column }),
      ),
    ),
  );
  const steer = (
    /** @type {Event} */ event,
    /** @type {number} */ down,
    /** @type {number} */ across,
  ) => {
    const move = ARROWS[/** @type {KeyboardEvent} */ (event).key];
    if (!move) return;
    event.preventDefault();
    cells[down + move[0]]?.[across + move[1]]?.focus();
  };
  const at = (/** @type {Cell} */ { row, column }) =>
    cells[shown.indexOf(row)][shown.indexOf(column)];
  const mark = (/** @type {Cell | null} */ cell) => {
    const picked = cell && at(cell);
    for (const other of cells.flat()) {
      setAttributes(other, {
        "aria-pressed": other === picked,
        tabindex: other === (picked ?? cells[0][0]) ? 0 : -1,
      });
    }
  };
  const update = (/** @type {number[][]} */ counts) => {
    const worst = commonestMistake(counts).messages || 1;
    for (const row of shown) {
      for (const column of shown) {
        const [cell, messages] = [at({ row, column }), counts[row][column]];
        const name = names?.[row][column];
        fill(cell, html("b", written(messages)), name && html("small", name));
        setAttributes(cell, {
          "aria-label": `${describe({ row, column })}: ${count(messages)}`,
          "--heat": messages / worst,
        });
        cell.classList.toggle("empty", messages === 0);
      }
    }
  };
  update(matrix);

  const element = matrixTable(
    shown.map((label) => labels[label]),
    cells,
    written(Math.max(...matrix.map((row) => Math.max(...row)))).length,
  );
  if (shown.length < labels.length) {
    const note = `The ${shown.length} labels most often confused, of ${count(labels.length)}.`;
    element.append(aside(note));
  }
  return { element, mark, update, describe };
}

/**
 * @param {string[]} labels
 * @param {HTMLElement[][]} cells
 * @param {number} digits The length of the longest count.
 */
function matrixTable(labels, cells, digits) {
  const longest = Math.max(...labels.map((label) => [...label].length));
  const heading = (/** @type {string} */ scope, /** @type {number} */ place) =>
    html("th", { scope }, html("bdi", { title: labels[place] }, labels[place]));
  const grid = tableOfCells(
    { "--labels": labels.length, "--digits": Math.max(2, digits) },
    [html("td"), labels.map((_, place) => heading("col", place))],
    cells.map((row, place) => [heading("row", place), row.map((cell) => html("td", cell))]),
  );
  const size = labels.length > MOST_WIDE_COLUMNS ? "many" : labels.length > 2 ? "some" : "";
  const names = size && longest > LONGEST_SHORT_NAME ? "upright" : "";
  return html(
    "div",
    { class: `matrix ${size} ${names}`, "--longest": longest },
    html("span", { class: "axis across faint" }, "was called"),
    html("span", { class: "axis down faint" }, "really is"),
    scroller("Confusion matrix", grid),
  );
}
