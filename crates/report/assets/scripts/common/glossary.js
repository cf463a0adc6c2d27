// Links each term to its meaning, which opens without moving the page.

import { byId, fillById, fromTemplate, html } from "./dom.js";

/** These are mail, commands or controls, or are redrawn. */
const NOT_PROSE = "a, button, code, label, .mail, .text, .actions, [role=status], [id]:is(span)";

/**
 * Links the first use of each term.
 * @template {Element} Paragraph
 * @param {Paragraph} paragraph
 */
export function linkTerms(paragraph) {
  for (const entry of byId("terms").children) {
    const forms = entry.getAttribute("data-forms") ?? entry.firstElementChild?.textContent;
    // Half of a word with a hyphen is another word.
    const pattern = new RegExp(`(?<![\\w-])(${forms})(?![\\w-])`, "i");
    const texts = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
    let isLinked = false;
    while (texts.nextNode()) {
      const text = /** @type {Text} */ (texts.currentNode);
      const isDefinition = text.parentElement?.tagName === "DFN";
      const found = !text.parentElement?.closest(NOT_PROSE) && pattern.exec(text.data);
      if (!found || (isLinked && !isDefinition)) continue;
      const words = new Range();
      words.setStart(text, found.index);
      words.setEnd(text, found.index + found[0].length);
      // The lesson has too many terms for Tab to stop at each. Its menu leads to the glossary.
      const tabindex = paragraph.isConnected && !isDefinition && -1;
      words.surroundContents(html("a", { class: "term", href: `#${entry.id}`, tabindex }));
      isLinked = true;
    }
  }
  return paragraph;
}

/** @param {string} text */
export function prose(text) {
  return linkTerms(html("p", text));
}

export function offerMeanings() {
  addEventListener("click", showMeaning);
}

/** @param {MouseEvent} event */
function showMeaning(event) {
  const link = event.target instanceof Element && event.target.closest("a.term");
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  const [name, meaning] = [...byId(link.hash.slice(1)).children].map((part) => part.textContent);
  fillById("meaning", fromTemplate("meaning-template", { name, meaning }));
  byId("meaning").togglePopover(true);
}
