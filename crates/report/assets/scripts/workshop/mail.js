import { chip, html } from "../common/dom.js";
import { count } from "../common/figures.js";
import { wordSet, wordsOf } from "./tokenizer.js";

const MOST_LISTED_WORDS = 40;

/**
 * @template {Mail} Message
 * @param {Message} message
 */
export function withWords(message) {
  return { ...message, words: wordSet(message.text) };
}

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
    pieces.push(tight(text.slice(done, start)), html("mark", text.slice(start, word.end)));
    done = word.end;
  }
  return html("p", { class: "text whole", tabindex: 0 }, pieces, tight(text.slice(done)));
}

/**
 * The words of `query` that a message has too. In a long message they may all be out of sight.
 * @param {Set<string>} query
 * @param {Set<string>} words
 */
function sharedWords(query, words) {
  const shared = [...query].filter((word) => words.has(word));
  const listed = shared.slice(0, MOST_LISTED_WORDS).map((word) => [html("mark", word), " "]);
  const more = shared.length - MOST_LISTED_WORDS;
  return html("p", { class: "text shared" }, listed, more > 0 && `and ${count(more)} more`);
}

/**
 * What every card of a stored message shows.
 * @param {import("./neighbours.js").Stored} message
 * @param {Set<string>} query
 * @param {string} positive
 */
export function storedSlots({ label, words, text }, query, positive) {
  return {
    label: chip(label, positive),
    words: sharedWords(query, words),
    text: litText(text, query),
  };
}
