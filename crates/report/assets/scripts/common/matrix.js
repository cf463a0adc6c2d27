import { button, html, scroller } from "./dom.js";
import { count, sum } from "./figures.js";

const MOST_MATRIX_LABELS = 20;

/**
 * @typedef {{row: number, column: number}} Cell
 */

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
 * A confusion matrix whose cells are buttons. Tab enters it once; the arrow keys move within it.
 * @param {string[]} labels
 * @param {number[][]} matrix
 * @param {(cell: Cell) => void} onPick
 * @param {string[][]} [names] What to call each cell.
 */
export function confusionMatrix(labels, matrix, onPick, names) {
  const shown = labelsToShow(matrix);
  const cells = shown.map((row) =>
    shown.map((column) =>
      button({ class: row === column ? "right" : "mistake" }, () => pick({ row, column })),
    ),
  );
  const at = (/** @type {Cell} */ { row, column }) =>
    cells[shown.indexOf(row)][shown.indexOf(column)];
  const pick = (/** @type {Cell} */ cell) => {
    for (const other of cells.flat()) {
      other.setAttribute("aria-pressed", String(other === at(cell)));
      other.tabIndex = other === at(cell) ? 0 : -1;
    }
    onPick(cell);
  };
  const update = (/** @type {number[][]} */ counts) => {
    const worst = commonestMistake(counts).messages || 1;
    for (const row of shown) {
      for (const column of shown) {
        const [cell, messages] = [at({ row, column }), counts[row][column]];
        const name = names?.[row][column];
        cell.replaceChildren(html("b", {}, count(messages)), name ? html("small", {}, name) : "");
        cell.setAttribute(
          "aria-label",
          `${count(messages)} ${labels[row]} called ${labels[column]}`,
        );
        cell.style.setProperty("--heat", String(messages / worst));
        cell.classList.toggle("empty", messages === 0);
      }
    }
  };
  update(matrix);
  steerByArrows(cells);
  const element = matrixTable(
    shown.map((label) => labels[label]),
    cells,
  );
  if (shown.length < labels.length) {
    const note = `The ${shown.length} labels most often confused, of ${count(labels.length)}.`;
    element.append(html("p", { class: "small" }, note));
  }
  return { element, pick, update, at };
}

/**
 * @param {string[]} labels
 * @param {HTMLElement[][]} cells
 */
function matrixTable(labels, cells) {
  const heading = (/** @type {string} */ scope, /** @type {string} */ label) =>
    html("th", { scope }, html("bdi", { title: label }, label));
  const rows = cells.map((row, place) =>
    html("tr", {}, heading("row", labels[place]), ...row.map((cell) => html("td", {}, cell))),
  );
  const top = html("tr", {}, html("td"), ...labels.map((label) => heading("col", label)));
  const grid = html(
    "table",
    { "--labels": labels.length },
    html("thead", {}, top),
    html("tbody", {}, ...rows),
  );
  return html(
    "div",
    { class: labels.length > 5 ? "matrix many" : labels.length > 2 ? "matrix some" : "matrix" },
    html("span", { class: "axis across" }, "was called"),
    html("span", { class: "axis down" }, "really is"),
    scroller("Confusion matrix", grid),
  );
}

/** @param {HTMLElement[][]} cells */
function steerByArrows(cells) {
  /** @type {Record<string, [number, number] | undefined>} */
  const moves = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  cells.forEach((line, row) =>
    line.forEach((cell, column) => {
      cell.tabIndex = row + column === 0 ? 0 : -1;
      cell.addEventListener("keydown", (event) => {
        const move = moves[event.key];
        if (!move) return;
        event.preventDefault();
        cells[row + move[0]]?.[column + move[1]]?.focus();
      });
    }),
  );
}
