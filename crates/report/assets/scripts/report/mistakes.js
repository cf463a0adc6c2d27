import { caseBrowser } from "../common/cases.js";
import { button, fill, html, table } from "../common/dom.js";
import { count, named, scoreText } from "../common/figures.js";
import { cellNames, commonestMistake, confusionMatrix } from "../common/matrix.js";

const MISTAKES_AT_ONCE = 6;
const MOST_CONFUSIONS = 8;

/**
 * The confusion matrix, and the messages of the cell that is picked.
 * @param {Scores} scores
 */
export function mistakes({ report, wording, cases }) {
  const { labels, matrix, positive } = report;
  const browser = html("div");
  const search = html("input", { type: "search" });
  let [cell, showsAll] = [/** @type {Cell} */ (commonestMistake(matrix)), false];

  const show = (page = 0) => {
    const [title, total] = [grid.describe(cell), matrix[cell.row][cell.column]];
    grid.mark(cell);
    if (!cases)
      return fill(browser, [html("h3", { class: "centred" }, `${title}: ${count(total)}`)]);
    const [label, predicted] = [labels[cell.row], labels[cell.column]];
    const held = cases.filter((one) => one.label === label && one.predicted === predicted);
    // The verdicts that it was surest of come first.
    if (predicted === positive || positive === null) held.reverse();
    const sought = search.value.trim();
    const found = held.filter((one) => mentions(one, sought));
    const listing = sought
      ? { title: `${title}, with “${sought}”`, cases: found, total: found.length }
      : { title, cases: held, total };
    const describeScore = (/** @type {number} */ score) => `score ${scoreText(score)}`;
    const paging = { id: "cases", page, onTurn: show };
    const atOnce = showsAll ? cases.length : MISTAKES_AT_ONCE;
    fill(browser, [caseBrowser(paging, { ...listing, positive, describeScore }, atOnce)]);
  };
  const pick = (/** @type {Cell} */ picked) => {
    cell = picked;
    show();
  };
  const toggle = button(
    { "aria-pressed": "false" },
    () => {
      showsAll = !showsAll;
      toggle.setAttribute("aria-pressed", String(showsAll));
      show();
    },
    "Show all",
  );
  search.addEventListener("input", () => show());

  const isFilter = labels.length === 2 && wording && positive !== null;
  const names = isFilter ? cellNames(wording, labels.indexOf(positive)) : undefined;
  const grid = confusionMatrix(labels, matrix, pick, { names });
  show();
  const hasText = cases?.some(({ id, excerpt }) => id ?? excerpt);
  const finder = html(
    "div",
    { class: "finder on-screen" },
    hasText && html("label", { class: "field" }, "Search these messages", search),
    toggle,
  );
  return html(
    "div",
    { class: "mistakes" },
    grid.element,
    labels.length > 2 && confusions(report),
    cases && finder,
    browser,
  );
}

/**
 * @param {Case} one
 * @param {string} sought
 */
function mentions({ id, excerpt, why = [] }, sought) {
  return [id, excerpt, ...why].join(" ").toLowerCase().includes(sought.toLowerCase());
}

/** @param {ScoreReport} report */
function confusions({ confusions: commonestFirst }) {
  const rows = commonestFirst
    .slice(0, MOST_CONFUSIONS)
    .map(({ label, predicted, messages }) => [
      `${named(label)} called ${named(predicted)}`,
      count(messages),
    ]);
  return rows.length > 0 && table(["The commonest mistakes", "Messages"], rows);
}
