import { button, chip, fromTemplate, html, mailText } from "./dom.js";
import { count, several } from "./figures.js";
import { terminalView } from "./view.js";

const CASES_AT_ONCE = 4;
/** A longer excerpt shows only its start until it is opened. */
const LONGEST_UNFOLDED = 300;
const FOLDED_LENGTH = 220;

/**
 * Which page is shown, and what to tell when another is wanted. `id` names the buttons.
 * @typedef {{id: string, page: number, onTurn: (page: number) => void}} Paging
 */

/**
 * One of several pages, under buttons that step through them.
 * @param {Paging} paging
 * @param {number} pages
 * @param {{heading: Child, position: string, content: Child}} shown
 */
export function pager({ id, page, onTurn }, pages, shown) {
  const turner = (
    /** @type {string} */ name,
    /** @type {number} */ by,
    /** @type {string} */ arrow,
  ) =>
    button(
      { id: `${id}-${name.toLowerCase()}`, "aria-label": name },
      () => onTurn((page + by + pages) % pages),
      arrow,
    );
  const buttons = pages > 1 && [turner("Previous", -1, "←"), turner("Next", 1, "→")];
  return fromTemplate("pager-template", { ...shown, buttons });
}

/**
 * The messages behind one cell of a matrix.
 * @param {Paging} paging
 * @param {object} cell
 * @param {string} cell.title
 * @param {Case[]} cell.cases Those that the page holds.
 * @param {number} cell.total How many there are in all.
 * @param {boolean} [cell.mayBeMore]
 * @param {string | null} cell.positive
 * @param {(score: number) => string} cell.describeScore
 * @param {number} [atOnce]
 */
export function caseBrowser(
  paging,
  { title, cases, total, mayBeMore, positive, describeScore },
  atOnce = CASES_AT_ONCE,
) {
  const first = paging.page * atOnce;
  const shown = cases.slice(first, first + atOnce);
  const held = cases.length < total ? `a sample of ${count(cases.length)}` : count(total);
  const none = total > 0 ? "None is in this page's sample." : "";
  const card = (/** @type {Case} */ { label, score, leaked, id, excerpt, why }) =>
    fromTemplate("case-template", {
      label: chip(label, positive),
      leaked,
      score: score !== null && describeScore(score),
      id: id && mailId(id),
      excerpt: excerpt && foldedText(excerpt),
      why: why && terminalView(why),
    });
  return pager(paging, Math.ceil(cases.length / atOnce), {
    heading: html("h3", `${title}: ${mayBeMore ? "at least " : ""}${several(total, "message")}`),
    position: shown.length > 0 ? `${first + 1}–${first + shown.length} of ${held}` : none,
    content: html("ul", { class: "cases" }, shown.map(card)),
  });
}

/** @param {string} id */
export function mailId(id) {
  return html("bdi", { class: "id", title: id }, id);
}

/**
 * Messages side by side, each under a line about it.
 * @param {Child[][]} messages That line, and the text.
 */
export function mailCards(messages) {
  const cards = messages.map(([about, text]) =>
    html("li", { class: "mail" }, about && html("p", { class: "about" }, about), mailText(text)),
  );
  return html("ul", { class: "cases" }, cards);
}

/**
 * At most `length` characters, without the last word, which may be cut.
 * @param {string} text
 * @param {number} length
 */
export function startOf(text, length) {
  return [...text]
    .slice(0, length)
    .join("")
    .replace(/ \S{0,20}$/, "");
}

/** @param {string} text */
function foldedText(text) {
  if ([...text].length <= LONGEST_UNFOLDED) return mailText(text);
  return fromTemplate("folded-text-template", { start: startOf(text, FOLDED_LENGTH), text });
}
