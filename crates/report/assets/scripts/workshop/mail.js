import { html } from "../common/dom.js";
import { wordsOf } from "./tokenizer.js";

/**
 * A message's text, with some of its words lit.
 * @param {string} text
 * @param {Set<string>} lit
 */
export function litText(text, lit) {
  /** @type {Child[]} */
  const pieces = [];
  // Blank lines and indents would push the words out of sight.
  const tight = (/** @type {string} */ part) => part.replace(/\s*\n\s*/g, "\n");
  let done = 0;
  for (const word of wordsOf(text).filter((word) => lit.has(word.text))) {
    // In scripts without spaces, each word overlaps the one before.
    const start = Math.max(word.start, done);
    pieces.push(tight(text.slice(done, start)), html("mark", {}, text.slice(start, word.end)));
    done = word.end;
  }
  return html("p", { class: "text whole", tabindex: 0 }, ...pieces, tight(text.slice(done)));
}

/**
 * @param {Child[]} about
 * @param {Child} text
 */
export function mailCard(about, text) {
  return html("div", { class: "mail" }, html("p", { class: "about" }, ...about), text);
}
