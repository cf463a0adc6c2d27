import {
  button,
  byId,
  chip,
  fill,
  fillById,
  fillSlots,
  fromTemplate,
  html,
} from "../common/dom.js";
import { count, named, several } from "../common/figures.js";
import { poseRiddle } from "./1-riddle.js";
import { storedSlots, withWords } from "./mail.js";
import { classify } from "./neighbours.js";
import { store } from "./state.js";
import { hasUnspacedScript, wordSet } from "./tokenizer.js";

/** @import { Classified, Neighbour } from "./neighbours.js" */
/** @import { LessonState } from "./state.js" */

const NEIGHBOURS_SHOWN = 3;
const MOST_STORE_BUTTONS = 6;
/** In place of a content hash, on a message that the learner stored. */
const ADDED = -1;
const TIE_RULES = {
  fewest_words: "the one with the fewest words wins",
  commonest_label: "the commonest label wins",
  content_hash: "a fixed, arbitrary order picks one",
};

/** @param {Lesson} lesson */
export function beTheClassifier({ bench, measure, positive: sought }) {
  const { examples, labels } = bench;
  const stored = bench.stored.map(withWords);
  const positive = bench.practice ? "spam" : sought;

  fillSlots(byId("classifier"), {
    dividesByLength: measure !== "Overlap",
    isUnspaced: examples.some(({ text }) => hasUnspacedScript(text)),
    isPractice: bench.practice,
    isSample: stored.length < bench.training_messages,
    stored: stored.length,
    training: bench.training_messages,
    shortened: bench.shortened > 0 && several(bench.shortened, "long one"),
  });
  const first = poseRiddle(bench, measure, positive);
  const mailIn = offerQueries(examples, first);

  store.view(["query", "added"], (state) => {
    const { text, label: truth } = mailIn(state);
    const words = wordSet(text);
    const added = state.added.map((message) => withWords({ ...message, hash: ADDED }));
    const result = classify(words, [...stored, ...added], labels, measure);
    const nearest = result.neighbours.slice(0, NEIGHBOURS_SHOWN);
    drawVerdict(result, truth, positive);
    fillById(
      "neighbours",
      nearest.map((neighbour) => neighbourCard(neighbour, words, positive)),
    );
    const isStored = nearest.length > 0 && hasJustTheWords(nearest[0], words);
    fillById(
      "store",
      isStored
        ? html("span", { class: "small" }, "A training message has these very words.")
        : words.size > 0 && storeButtons(text, labels),
      state.added.length > 0 && takeOutButton(state.added.length),
    );
  });
}

/**
 * The list of examples and the box to type in.
 * @param {Mail[]} examples
 * @param {number} first The example to start with.
 * @returns {(state: LessonState) => {text: string, label?: string}} The message to classify.
 */
function offerQueries(examples, first) {
  const picker = /** @type {HTMLSelectElement} */ (byId("example"));
  const box = /** @type {HTMLTextAreaElement} */ (byId("query"));
  const mailIn = (/** @type {LessonState} */ { query }) =>
    typeof query === "string" ? { text: query } : examples[query ?? first];
  const option = (/** @type {Mail} */ { text }, /** @type {number} */ place) =>
    html(
      "option",
      { value: place },
      [...text.trim().split("\n")[0]].slice(0, 60).join("") || "(empty)",
    );
  fill(picker, examples.map(option), html("option", { value: "own", hidden: true }, "Your own"));
  picker.addEventListener("change", () => store.update({ query: Number(picker.value) }));
  box.addEventListener("input", () => store.update({ query: box.value }));
  store.view(["query"], (state) => {
    const { text } = mailIn(state);
    picker.value = typeof state.query === "string" ? "own" : String(state.query ?? first);
    // Writing the same text back would move the caret.
    if (box.value !== text) box.value = text;
  });
  return mailIn;
}

/**
 * @param {Classified} result
 * @param {string | undefined} truth
 * @param {string} positive
 */
function drawVerdict({ label, neighbours, tie }, truth, positive) {
  fillById(
    "verdict",
    "The filter says ",
    chip(label, positive),
    truth && html("small", label === truth ? "✓ right" : `✗ wrong: it is ${named(truth)}`),
  );
  let reason = "No training message shares a word, so it gives the commonest label.";
  if (tie)
    reason = `${count(tie.messages)} training messages tie, and ${TIE_RULES[tie.settledBy]}.`;
  else if (neighbours.length > 0)
    reason = `Its nearest neighbour shares ${several(neighbours[0].shared, "word")}.`;
  fillById("reason", reason);
}

/**
 * @param {string} text
 * @param {string[]} labels
 */
function storeButtons(text, labels) {
  const add = (/** @type {string} */ label) => {
    store.update({ added: [...store.get().added, { text, label }] });
    byId("take-out").focus();
  };
  const storeAs = (/** @type {string} */ words, /** @type {() => string} */ label) =>
    button({ class: "primary" }, () => add(label()), words);
  if (labels.length <= MOST_STORE_BUTTONS)
    return labels.map((label) => storeAs(`Add it to training as ${named(label)}`, () => label));
  const options = labels.map((label) => html("option", label));
  const picker = html("select", { "aria-label": "Label to train it with" }, options);
  return [storeAs("Add it to training as", () => labels[picker.selectedIndex]), picker];
}

/** @param {number} added */
function takeOutButton(added) {
  const takeOut = () => {
    store.update({ added: [] });
    (byId("store").querySelector("button") ?? byId("example")).focus();
  };
  const what = added === 1 ? "your message" : `your ${count(added)} messages`;
  return button({ id: "take-out" }, takeOut, `Take ${what} out of training`);
}

/**
 * @param {Neighbour} neighbour
 * @param {Set<string>} query
 */
function hasJustTheWords({ shared, size }, query) {
  return shared === query.size && size === query.size;
}

/**
 * @param {Neighbour} neighbour
 * @param {Set<string>} query
 * @param {string} positive
 */
function neighbourCard(neighbour, query, positive) {
  const { message, shared, size } = neighbour;
  const isOwn = message.hash === ADDED;
  const card = fromTemplate("neighbour-template", {
    ...storedSlots(message, query, positive),
    own: isOwn && (hasJustTheWords(neighbour, query) ? "itself!" : "added by you"),
    shared,
    querySize: several(query.size, "word"),
    size,
  });
  return html("li", { class: isOwn && "own leaky", "--share": shared / query.size }, card);
}
