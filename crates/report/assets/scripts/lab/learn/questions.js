// Five cases before the challenge and five like them after the lesson. All of them are made up.

import { html, panel, table } from "../../common/dom.js";
import { prose } from "../../common/glossary.js";
import { actions, redrawingButton } from "../controls.js";
import { keepWork, workOn } from "./task.js";

const [AS_WELL, WORSE] = [0, 1];
const CHOICES = ["About the same score", "Clearly worse", "I am not sure"];

/** Each has its case for before and its case for after. `why` explains the second. */
const OBJECTIVES = [
  {
    name: "Spot a score on training data",
    cases: [
      "A model learns from 900 photos of plants. It then names the right plant in 99% of the same photos.",
      "A model learns from 2,000 bird songs. It then names the right bird for 98% of the same songs.",
    ],
    right: WORSE,
    why: "It was tested on its training data.",
  },
  {
    name: "Spot target leakage",
    cases: [
      "A model predicts at take-off which flights will be late. One input is the refund paid to passengers. It gets 98% right.",
      "When patients arrive at a hospital, a model predicts who will need surgery. One input is the final bill. It gets 97% right.",
    ],
    right: WORSE,
    why: "The bill comes later. That is target leakage.",
  },
  {
    name: "Trust a fair test",
    cases: [
      "A model learns from one year of a bakery's sales. It is tested once, on the next year, and gets 91% right.",
      "A model learns from 300 farms. It is tested once, on 100 other farms, and gets 95% right.",
    ],
    right: AS_WELL,
    why: "Nothing leaked. A high score can be true.",
  },
  {
    name: "Spot near copies across a split",
    cases: [
      "A model must find sick cows on any farm. We have 20 cows, with 50 photos of each. We train on a random 80% of the photos. It gets 99% of the others right.",
      "A model must hear who has a sore throat. We have 30 people, with 100 recordings of each. We train on a random 80% of the recordings. It gets 98% of the others right.",
    ],
    right: WORSE,
    why: "The same people are on both sides of the split.",
  },
  {
    name: "Spot a choice made on test data",
    cases: [
      "A bank tries 500 models on the same 40 test loans. The best one gets 95% right.",
      "A football club tests 400 models on the same 30 games. The best one gets 93% right.",
    ],
    right: WORSE,
    why: "The test data chose the winner, so part of its score is luck.",
  },
];

/**
 * Whether each answer so far is right, before and after.
 * @param {TeamTask} task
 * @returns {Statement["answers"]}
 */
export function marksOf(task) {
  const marks = (/** @type {number} */ time) =>
    workOn(task).choices[time].map((choice, place) => choice === OBJECTIVES[place].right);
  return [marks(0), marks(1)];
}

/**
 * One question at a time. The first five show no answers, since those would spoil the challenge.
 * @param {TeamTask} task
 * @param {0 | 1} time
 * @param {() => Child} drawEnd
 */
export function questions(task, time, drawEnd) {
  const { choices } = workOn(task);
  const done = choices[time].length;
  const answered = time === 1 && OBJECTIVES[done - 1];
  const feedback =
    answered &&
    html(
      "div",
      { class: "note", role: "status" },
      prose(`Case ${done}: ${CHOICES[answered.right].toLowerCase()}. ${answered.why}`),
    );
  if (done === OBJECTIVES.length) return [feedback, drawEnd()];
  const offer = (/** @type {string} */ words, /** @type {number} */ choice) =>
    redrawingButton(
      { id: `choice-${choice}` },
      () => keepWork(task, { choices: choices.with(time, [...choices[time], choice]) }),
      words,
    );
  return [
    feedback,
    panel(
      html("h2", `Case ${done + 1} of ${OBJECTIVES.length}`),
      html("p", { class: "lede", "aria-live": "polite" }, OBJECTIVES[done].cases[time]),
      html("p", "How well will the model work on new data?"),
      actions(CHOICES.map(offer)),
    ),
  ];
}

/**
 * For the instructor. Only teams that answered an objective both times count in its row.
 * @param {GradedEntry[]} entries
 */
export function classBeforeAndAfter(entries) {
  const row = (
    /** @type {(typeof OBJECTIVES)[number]} */ { name },
    /** @type {number} */ place,
  ) => {
    const both = entries.filter(({ answers }) => answers.every((marks) => place < marks.length));
    const right = (/** @type {number} */ time) =>
      `${both.filter(({ answers }) => answers[time][place]).length} of ${both.length}`;
    return [name, right(0), right(1)];
  };
  const hasAny = entries.some(({ answers }) => answers.every((marks) => marks.length > 0));
  return (
    hasAny &&
    html(
      "div",
      { id: "before-and-after" },
      table(["Teams that were right", "Before", "After"], OBJECTIVES.map(row)),
    )
  );
}
