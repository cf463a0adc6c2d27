import { byId, fill, html } from "../common/dom.js";
import { count, fixed, gapBetween, percent, points, several } from "../common/figures.js";
import { QUARTERS, dots, plot, ticksBelow } from "../common/plot.js";
import { slider } from "./controls.js";
import { multipleChoice } from "./guess.js";

/** @import { LessonStore } from "./state.js" */

/** A score that moves by no more points than this has stayed much the same. */
const SMALL_MOVE = 5;

/**
 * @param {LessonStore} store
 * @param {Trick} trick
 */
export function theTrick(store, trick) {
  const { steps, test_messages, untouched_messages, training_messages } = trick;
  const end = steps.length - 1;
  const [first, last] = [steps[0], steps[end]];
  const isPerfect = (/** @type {TrickScore} */ score) => score.accuracy >= 0.995;
  const choices = [
    { text: "Both end at about 100%", right: isPerfect(last.test) && isPerfect(last.untouched) },
    { text: "Only the test score does", right: isPerfect(last.test) && !isPerfect(last.untouched) },
    { text: "The test score does not", right: !isPerfect(last.test) },
  ];
  multipleChoice(store, "trick-guess", choices, [
    "Drag the slider all the way, and watch both scores.",
  ]);

  const isSampled =
    first.test.dots.length < test_messages || first.untouched.dots.length < untouched_messages;
  byId("trick-sample").textContent =
    `Each step is a filter trained afresh, on ${count(training_messages)} messages and the copies. ` +
    (isSampled
      ? "The dots are a sample; the scores count every message."
      : "Each dot is one message.");
  byId("trick-short").hidden = last.test.accuracy === 1;
  concludeTrick(trick);

  slider(store, "copied", {
    max: end,
    text: (position) => `${count(steps[position].copied)} of ${count(test_messages)}`,
    also: (position) => ({ mostCopied: Math.max(position, store.get().mostCopied) }),
  });
  store.view(["copied", "mostCopied", "showAnswers"], ({ copied, mostCopied, showAnswers }) => {
    const [step, known] = [steps[copied], showAnswers ? end : mostCopied];
    const style = step.copied > 0 ? "leaky" : "honest";
    fill(
      byId("trick-test"),
      scoredSet(`Test set of ${count(test_messages)}`, step.test, first.test, style),
    );
    fill(
      byId("trick-untouched"),
      scoredSet(
        `Drawer of ${count(untouched_messages)}`,
        step.untouched,
        first.untouched,
        "honest",
      ),
    );
    fill(byId("trick-chart"), [trickChart(trick, copied, known)]);
    byId("trick-conclusion").hidden = known < end;
  });
}

/** @param {Trick} trick */
function concludeTrick({ steps, untouched_messages }) {
  const [first, last] = [steps[0], steps[steps.length - 1]];
  const move = (/** @type {"test" | "untouched"} */ set) =>
    gapBetween(last[set].accuracy, first[set].accuracy);
  const journey = (/** @type {"test" | "untouched"} */ set) => {
    const [from, to] = [first[set].accuracy, last[set].accuracy];
    return move(set) === 0
      ? `stayed at ${percent(to)}`
      : `went from ${percent(from)} to ${percent(to)} (${points(to, from)} points)`;
  };
  let heading = "The test score rose. The filter stayed much the same.";
  if (first.test.accuracy === 1) heading = "The test score was perfect before any cheating.";
  else if (move("test") <= 0) heading = "The test score did not rise here.";
  else if (move("untouched") > SMALL_MOVE)
    heading = "Both scores rose, and only the drawer's means anything.";
  else if (move("untouched") < -SMALL_MOVE)
    heading = "The test score rose, while the drawer's fell.";
  byId("trick-heading").textContent = heading;
  byId("trick-figures").textContent =
    `The test score ${journey("test")}. The drawer's ${journey("untouched")}. ` +
    `Luck plays a part: with ${several(untouched_messages, "message")} in the drawer, one verdict ` +
    `moves its score by ${fixed(100 / untouched_messages, untouched_messages > 1000 ? 2 : 1)} points.`;
}

/**
 * The lines go only as far as the slider has been.
 * @param {Trick} trick
 * @param {number} position
 * @param {number} known
 */
function trickChart({ steps, test_messages }, position, known) {
  const line = (/** @type {"test" | "untouched"} */ set) => {
    const all = steps.map(
      (one) => /** @type {[number, number]} */ ([one.copied / test_messages, one[set].accuracy]),
    );
    return { points: all.slice(0, known + 1), marker: all[position] };
  };
  const ticks = ticksBelow(steps.flatMap((step) => [step.test.accuracy, step.untouched.accuracy]));
  return plot(
    { title: "share of the test set copied into training", ticks: QUARTERS },
    { title: "accuracy", ticks },
    [
      { name: "test set", style: "leaky", ...line("test") },
      { name: "drawer", style: "honest", ...line("untouched") },
    ],
  );
}

/**
 * @param {string} name
 * @param {TrickScore} now
 * @param {TrickScore} before
 * @param {string} style
 */
function scoredSet(name, now, before, style) {
  const marks = now.dots.map(
    ({ right, copied }) => `${right ? "" : "wrong"} ${copied ? "copied" : ""}`,
  );
  const change =
    now !== before &&
    html(
      "small",
      {},
      `${points(now.accuracy, before.accuracy)} points from ${percent(before.accuracy)}`,
    );
  return [
    html(
      "p",
      { class: `headline ${style}` },
      html("strong", {}, percent(now.accuracy)),
      html("span", {}, name, change),
    ),
    dots(`${name}: ${percent(now.accuracy)} right`, marks),
  ];
}
