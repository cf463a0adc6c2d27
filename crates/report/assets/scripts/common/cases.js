import { button, chip, fill, html } from "./dom.js";
import { count, scoreText, several } from "./figures.js";

const CASES_AT_ONCE = 4;

/**
 * Buttons that step through `pages`, and what they show.
 * @param {number} pages
 * @param {(page: number) => {position: string, content: Child[]}} draw
 * @param {Child} heading
 */
export function pager(pages, draw, heading) {
  let page = 0;
  const [position, content] = [html("span", { class: "small", role: "status" }), html("div")];
  const turn = (/** @type {number} */ by) => {
    page = (page + by + pages) % pages;
    const drawn = draw(page);
    position.textContent = drawn.position;
    fill(content, drawn.content);
  };
  turn(0);
  const controls = html(
    "span",
    { class: "actions" },
    position,
    pages > 1 && button({ "aria-label": "Previous" }, () => turn(-1), "←"),
    pages > 1 && button({ "aria-label": "Next" }, () => turn(1), "→"),
  );
  return html(
    "div",
    { class: "pager" },
    html("div", { class: "pager-head" }, heading, controls),
    content,
  );
}

/**
 * The messages behind one cell of a matrix.
 * @param {string} title
 * @param {Case[]} cases Those that the page holds.
 * @param {number} total How many there are in all.
 * @param {string | null} positive
 */
export function caseBrowser(title, cases, total, positive) {
  const heading = html("h3", {}, `${title}: ${several(total, "message")}`);
  const draw = (/** @type {number} */ page) => {
    const first = page * CASES_AT_ONCE;
    const shown = cases.slice(first, first + CASES_AT_ONCE);
    const held = cases.length < total ? `a sample of ${count(cases.length)}` : count(total);
    const none = total > 0 ? "None is in this page's sample." : "";
    return {
      position: shown.length > 0 ? `${first + 1}–${first + shown.length} of ${held}` : none,
      content: [html("ul", { class: "cases" }, ...shown.map((one) => caseCard(one, positive)))],
    };
  };
  return pager(Math.max(1, Math.ceil(cases.length / CASES_AT_ONCE)), draw, heading);
}

/**
 * @param {Case} one
 * @param {string | null} positive
 */
function caseCard({ label, score, leaked, id, excerpt }, positive) {
  const about = html(
    "p",
    { class: "about" },
    chip(label, positive),
    leaked && html("span", { class: "chip leaky" }, "seen in training"),
    score !== null && html("span", {}, `score ${scoreText(score)}`),
    id && html("bdi", { class: "id", title: id }, id),
  );
  return html("li", { class: "mail" }, about, excerpt && html("p", { class: "text" }, excerpt));
}
