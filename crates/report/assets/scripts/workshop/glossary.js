// Links each term in the lesson to its meaning, which opens without moving the page.

import { byId, fill, fromTemplate, html } from "../common/dom.js";

const PROSE = "main > section:not(#glossary) :is(p, figcaption, .steps li, .guess > h3)";
/** These are mail, commands or controls, or are redrawn. */
const NOT_PROSE = "a, button, code, label, .mail, .text, .actions, [role=status], [id]:is(span)";

/** Links the first use of each term in each paragraph. */
export function linkTerms() {
  const entries = [...byId("glossary").querySelectorAll("dl > div")].map((entry) => {
    const forms = entry.getAttribute("data-forms") ?? entry.firstElementChild?.textContent;
    return { id: entry.id, pattern: new RegExp(`\\b(${forms})\\b`, "i") };
  });
  for (const paragraph of document.querySelectorAll(PROSE)) {
    for (const { id, pattern } of entries) {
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
        // Tab stops only at a definition. The menu also leads to the glossary.
        words.surroundContents(
          html("a", { class: "term", href: `#${id}`, tabindex: !isDefinition && -1 }),
        );
        isLinked = true;
      }
    }
  }
  addEventListener("click", showMeaning);
}

/** @param {MouseEvent} event */
function showMeaning(event) {
  const link = event.target instanceof Element && event.target.closest("a.term");
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  const [name, meaning] = [...byId(link.hash.slice(1)).children].map((part) => part.textContent);
  const box = byId("meaning");
  fill(box, [fromTemplate("meaning-template", { name, meaning })]);
  box.togglePopover(true);
}
