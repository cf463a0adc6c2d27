import { byId, chip, fill, html } from "../common/dom.js";
import { several } from "../common/figures.js";
import { multipleChoice } from "./guess.js";
import { litText, mailCard, sharedWords } from "./mail.js";
import { wordSet } from "./tokenizer.js";

/** @import { Classified, Neighbour } from "./neighbours.js" */
/** @import { LessonStore } from "./state.js" */

/**
 * Asks for the nearest of three. For choice they are fit to project, and the example is real mail,
 * is short and has no tie.
 * @param {LessonStore} store
 * @param {Bench["examples"]} examples
 * @param {(query: Set<string>) => Classified} filter
 * @param {string} positive
 * @returns {number} The example that was used.
 */
export function poseRiddle(store, examples, filter, positive) {
  const riddles = examples.map((example, place) => {
    const query = wordSet(example.text);
    const { neighbours, tie } = filter(query);
    const length = example.text.length + (neighbours[0]?.message.text.length ?? 0);
    const isCrude = neighbours.slice(0, 3).some(({ message }) => !message.is_fit_to_project);
    // The worst first.
    const flaws = [isCrude, neighbours.length < 3, !!tie, example.is_spam];
    return {
      example,
      place,
      query,
      neighbours,
      length,
      flaws: flaws.reduce((rank, flaw) => 2 * rank + Number(flaw), 0),
    };
  });
  riddles.sort((a, b) => a.flaws - b.flaws || a.length - b.length);
  const { example, place, query, neighbours } = riddles[0];
  const [nearest, ...others] = neighbours;
  const isDecoy = (/** @type {Neighbour} */ other) =>
    other.shared < nearest.shared && other.message.is_fit_to_project;
  const unlikeness = (/** @type {Neighbour} */ other) => Math.abs(other.size - nearest.size);
  const decoys = others
    .filter(isDecoy)
    .sort((a, b) => unlikeness(a) - unlikeness(b))
    .slice(0, 2);
  const offered = nearest
    ? [nearest, ...decoys].sort((a, b) => a.message.hash - b.message.hash)
    : [];
  const letter = (/** @type {Neighbour} */ one) => "ABC"[offered.indexOf(one)];

  const card = (/** @type {Neighbour} */ one) => {
    const shared = html("span", { class: "spoiler" }, `shares ${several(one.shared, "word")}`);
    const about = [html("b", {}, letter(one)), chip(one.message.label, positive), shared];
    const listed = html("div", { class: "spoiler" }, sharedWords(query, one.message.words));
    return mailCard(about, listed, litText(one.message.text, query));
  };
  fill(byId("riddle"), [
    mailCard(
      [html("b", {}, "New message")],
      litText(example.text, nearest?.message.words ?? new Set()),
    ),
    html("div", { class: "candidates" }, ...offered.map(card)),
  ]);
  const choices = offered.map((one) => ({
    text: `Message ${letter(one)}`,
    right: one === nearest,
  }));
  const explanation = nearest
    ? [
        `Message ${letter(nearest)} shares ${several(nearest.shared, "word")}, so the filter says `,
        chip(nearest.message.label, positive),
        ". The true label is ",
        chip(example.label, positive),
        ". Every word counts the same, however dull.",
      ]
    : ["No stored message shares a word with it, so the filter gives the commonest label."];
  multipleChoice(
    store,
    "classifier-guess",
    nearest ? choices : [{ text: "Show me", right: true }],
    explanation,
  );
  return place;
}
