import { caseBrowser } from "../common/cases.js";
import { aside, bringIntoView, button, fill, html, table } from "../common/dom.js";
import { count, named, scoreText, several } from "../common/figures.js";
import { cellNames, commonestMistake, confusionMatrix } from "../common/matrix.js";

const MISTAKES_AT_ONCE = 6;
const MOST_CONFUSIONS = 8;

/**
 * The confusion matrix, and the messages of the cell that is picked.
 * @param {Scores} scores
 */
export function mistakes({ report, wording, cases, number_name }) {
  const { labels, matrix, positive } = report;
  const browser = html("div");
  const search = html("input", { type: "search", oninput: () => show() });
  let [cell, showsAll] = [/** @type {Cell} */ (commonestMistake(matrix)), false];

  const show = (page = 0) => {
    const [title, total] = [grid.describe(cell), matrix[cell.row][cell.column]];
    grid.mark(cell);
    if (!cases) return fill(browser, html("h3", { class: "centred" }, `${title}: ${count(total)}`));
    const [label, predicted] = [labels[cell.row], labels[cell.column]];
    const held = cases.filter((one) => one.label === label && one.predicted === predicted);
    // The verdicts that it was surest of come first.
    if (predicted === positive || positive === null) held.reverse();
    const sought = search.value.trim();
    const found = held.filter((one) => mentions(one, sought));
    const cut = held.filter(({ excerpt }) => excerpt?.endsWith("…")).length;
    const mayBeMore = held.length < total || cut > 0;
    const listing = sought
      ? { title: `${title}, with “${sought}”`, cases: found, total: found.length, mayBeMore }
      : { title, cases: held, total };
    const searched =
      `Searched: the ${several(held.length, "message")} that this page holds, of ${count(total)}.` +
      (cut > 0 ? ` It holds only the start of ${count(cut)}.` : "");
    const describeScore = (/** @type {number} */ score) => `${number_name} ${scoreText(score)}`;
    const paging = { id: "cases", page, onTurn: show };
    const atOnce = showsAll ? cases.length : MISTAKES_AT_ONCE;
    fill(
      browser,
      caseBrowser(paging, { ...listing, positive, describeScore }, atOnce),
      sought && mayBeMore && aside(searched),
    );
  };
  const pick = (/** @type {Cell} */ picked) => {
    cell = picked;
    show();
    bringIntoView(browser);
  };
  const toggle = button(
    { "aria-pressed": "false" },
    () => {
      showsAll = !showsAll;
      toggle.ariaPressed = String(showsAll);
      show();
    },
    "Show all",
  );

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
    cases && finder,
    browser,
    labels.length > 2 && confusions(report),
  );
}

/**
 * @param {Case} one
 * @param {string} sought
 */
function mentions({ id, excerpt }, sought) {
  return [id, excerpt].join(" ").toLowerCase().includes(sought.toLowerCase());
}

/** @param {ScoreReport} report */
function confusions({ confusions: commonestFirst }) {
  const rows = commonestFirst
    .slice(0, MOST_CONFUSIONS)
    .map(({ label, predicted, messages }) => [
      `${named(label)} called ${named(predicted)}`,
      messages,
    ]);
  return rows.length > 0 && table(["The commonest mistakes", "Messages"], rows);
}
