import { startOf } from "../common/cases.js";
import { byId, chip, fillSlots, fromTemplate, html } from "../common/dom.js";
import { several } from "../common/figures.js";
import { litText, storedSlots, withWords } from "./mail.js";
import { classify } from "./neighbours.js";

/** @import { Neighbour } from "./neighbours.js" */

/** Learners count the words by eye, so the question uses only the start of a long message. */
const MOST_CHARACTERS = 300;

/**
 * @template {Mail} Message
 * @param {Message} message
 */
function opening(message) {
  const isLong = [...message.text].length > MOST_CHARACTERS;
  const text = isLong ? `${startOf(message.text, MOST_CHARACTERS)}…` : message.text;
  return withWords({ ...message, text });
}

/**
 * Asks for the nearest of three. For choice they are fit to project, and the example is real mail,
 * is short and has no tie.
 * @param {Bench} bench
 * @param {Measure} measure
 * @param {string} positive
 * @returns {number} The example that was used.
 */
export function poseRiddle({ examples, stored, labels }, measure, positive) {
  const openings = stored.map(opening);
  const riddles = examples.map(opening).map((example, place) => {
    const { neighbours, tie } = classify(example.words, openings, labels, measure);
    const length = example.text.length + (neighbours[0]?.message.text.length ?? 0);
    const isCrude = neighbours.slice(0, 3).some(({ message }) => !message.is_fit_to_project);
    // The worst first.
    const flaws = [isCrude, neighbours.length < 3, !!tie, example.is_spam];
    return {
      example,
      place,
      neighbours,
      length,
      flaws: flaws.reduce((rank, flaw) => 2 * rank + Number(flaw), 0),
    };
  });
  riddles.sort((a, b) => a.flaws - b.flaws || a.length - b.length);
  const { example, place, neighbours } = riddles[0];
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
  const letter = (/** @type {Neighbour} */ neighbour) => "ABC"[offered.indexOf(neighbour)];
  const describe = (/** @type {Neighbour} */ neighbour) => ({
    letter: letter(neighbour),
    shared: several(neighbour.shared, "word"),
    ...storedSlots(neighbour.message, example.words, positive),
  });
  const choice = (/** @type {Neighbour} */ neighbour) =>
    html(
      "button",
      { type: "button", value: neighbour === nearest && "nearest" },
      `Message ${letter(neighbour)}`,
    );
  fillSlots(byId("classifier-guess"), {
    newText: litText(example.text, nearest?.message.words ?? new Set()),
    candidates: offered.map((neighbour) => fromTemplate("candidate-template", describe(neighbour))),
    choices: offered.map(choice),
    hasNearest: offered.length > 0,
    truth: chip(example.label, positive),
    ...(nearest && describe(nearest)),
  });
  return place;
}
