import { button, byId, chip, fill, html } from "../common/dom.js";
import { count, several } from "../common/figures.js";
import { multipleChoice } from "./guess.js";
import { litText, mailCard } from "./mail.js";
import { classify } from "./neighbours.js";
import { wordSet } from "./tokenizer.js";

/**
 * @typedef {import("./neighbours.js").Stored} StoredMail
 * @typedef {import("./neighbours.js").Neighbour} Near
 * @typedef {(query: Set<string>, added?: StoredMail | null) => ReturnType<typeof classify>} Filter
 */

const NEIGHBOURS_SHOWN = 3;
const MOST_STORE_BUTTONS = 6;
const TIE_RULES = {
  fewest_words: "the one with the fewest words wins",
  commonest_label: "the commonest label wins",
  content_hash: "a hash of their text picks one",
};

/** @param {Lesson} lesson */
export function beTheClassifier({ bench, measure, positive: sought }) {
  const stored = bench.stored.map((message) => ({ ...message, words: wordSet(message.text) }));
  const positive = bench.practice ? "spam" : sought;
  /** @type {Filter} */
  const filter = (query, added) =>
    classify(query, added ? [...stored, added] : stored, bench.labels, measure);
  byId("measure-note").hidden = measure === "Overlap";
  byId("bench-sample").textContent = aboutStored(bench);
  const first = poseRiddle(bench.examples, filter, positive);
  runBench(bench, first, filter, positive);
}

/** @param {Bench} bench */
function aboutStored({ stored, training_messages, shortened, practice }) {
  const held = count(stored.length);
  if (practice) {
    return `This page is redacted, so this chapter alone stores ${held} model-written practice messages.`;
  }
  const sample =
    stored.length < training_messages
      ? `This chapter stores a sample: ${held} of the ${count(training_messages)} training messages.`
      : `This chapter stores all ${held} training messages, which are three fifths of the corpus.`;
  return shortened > 0
    ? `${sample} It keeps only the start of the ${count(shortened)} longest.`
    : sample;
}

/**
 * Asks for the nearest of three. For choice the example is short and has no tie.
 * @param {Mail[]} examples
 * @param {Filter} filter
 * @param {string} positive
 * @returns {number} The example that was used.
 */
function poseRiddle(examples, filter, positive) {
  const riddles = examples.map((example, place) => {
    const query = wordSet(example.text);
    const { neighbours, tie } = filter(query);
    const length = example.text.length + (neighbours[0]?.message.text.length ?? 0);
    return {
      example,
      place,
      query,
      neighbours,
      length,
      flaws: Number(!!tie) + 2 * Number(neighbours.length < 3),
    };
  });
  riddles.sort((a, b) => a.flaws - b.flaws || a.length - b.length);
  const { example, place, query, neighbours } = riddles[0];
  const [nearest, ...others] = neighbours;
  const isDecoy = (/** @type {Near} */ other) => other.shared < nearest.shared;
  const unlikeness = (/** @type {Near} */ other) => Math.abs(other.size - nearest.size);
  const decoys = others
    .filter(isDecoy)
    .sort((a, b) => unlikeness(a) - unlikeness(b))
    .slice(0, 2);
  const offered = nearest
    ? [nearest, ...decoys].sort((a, b) => a.message.hash - b.message.hash)
    : [];
  const letter = (/** @type {Near} */ one) => "ABC"[offered.indexOf(one)];

  const card = (/** @type {Near} */ one) => {
    const shared = html("span", { class: "spoiler" }, `shares ${several(one.shared, "word")}`);
    const about = [html("b", {}, letter(one)), chip(one.message.label, positive), shared];
    return mailCard(about, litText(one.message.text, query));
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
    byId("classifier-guess"),
    nearest ? choices : [{ text: "Show me", right: true }],
    explanation,
  );
  return place;
}

/**
 * @param {Bench} bench
 * @param {number} first The example to start with.
 * @param {Filter} filter
 * @param {string} positive
 */
function runBench({ examples, labels }, first, filter, positive) {
  const picker = /** @type {HTMLSelectElement} */ (byId("example"));
  const box = /** @type {HTMLTextAreaElement} */ (byId("query"));

  /** @param {string | null} storedAs The label under which the query itself is in training. */
  const draw = (storedAs) => {
    const words = wordSet(box.value);
    const added = storedAs === null ? null : { text: box.value, label: storedAs, words, hash: 0 };
    const { label, neighbours, tie } = filter(words, added);
    const truth = examples[Number(picker.value)]?.label;
    fill(byId("verdict"), [
      "The filter says ",
      chip(label, positive),
      truth && html("small", {}, label === truth ? "✓ right" : `✗ wrong: it is ${truth}`),
    ]);
    const tieText = tie
      ? `${count(tie.messages)} stored messages tie, and ${TIE_RULES[tie.settledBy]}.`
      : "";
    byId("tie").textContent =
      neighbours.length > 0
        ? tieText
        : "No stored message shares a word, so it gives the commonest label.";
    const cards = neighbours
      .slice(0, NEIGHBOURS_SHOWN)
      .map((one) => neighbourCard(one, words, one.message === added, positive));
    fill(byId("neighbours"), cards);
    const isKnown = neighbours[0]?.shared === words.size && neighbours[0].size === words.size;
    fill(byId("store"), words.size > 0 ? storeControls(added !== null, isKnown) : []);
  };
  const storeControls = (/** @type {boolean} */ isAdded, /** @type {boolean} */ isKnown) => {
    const change = (/** @type {string | null} */ label) => () => {
      draw(label);
      byId("store").querySelector("button")?.focus();
    };
    if (isAdded) return [button({}, change(null), "Take it out of training")];
    if (isKnown)
      return [
        html("span", { class: "small" }, "A message with these very words is already stored."),
      ];
    const store = (/** @type {string} */ label) =>
      button({ class: "primary" }, change(label), `Store it as ${label}`);
    return labels.slice(0, MOST_STORE_BUTTONS).map(store);
  };
  const pick = () => {
    box.value = examples[Number(picker.value)].text;
    draw(null);
  };

  const option = (/** @type {Mail} */ { text }, /** @type {number} */ place) =>
    html(
      "option",
      { value: place },
      [...text.trim().split("\n")[0]].slice(0, 60).join("") || "(empty)",
    );
  fill(picker, [
    ...examples.map(option),
    html("option", { value: "own", hidden: true }, "Your own"),
  ]);
  picker.addEventListener("change", pick);
  box.addEventListener("input", () => {
    picker.value = "own";
    draw(null);
  });
  picker.value = String(first);
  pick();
}

/**
 * @param {Near} neighbour
 * @param {Set<string>} query
 * @param {boolean} isItself
 * @param {string} positive
 */
function neighbourCard({ message, shared, size }, query, isItself, positive) {
  const about = [
    chip(message.label, positive),
    isItself && html("span", { class: "chip leaky" }, "itself!"),
    html("b", {}, `shares ${count(shared)} of your ${several(query.size, "word")}`),
    html("span", {}, `has ${count(size)}`),
  ];
  const card = mailCard(about, litText(message.text, query));
  return html("li", { class: isItself ? "itself" : null, "--share": shared / query.size }, card);
}
