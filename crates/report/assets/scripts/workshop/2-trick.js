import { byId, fill, fillSlots, fromTemplate } from "../common/dom.js";
import { count, gapBetween, percent, points, several } from "../common/figures.js";
import { QUARTERS, dots, plot, ticksBelow } from "../common/plot.js";
import { slider } from "./controls.js";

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
  const isPerfect = (/** @type {DottedScore} */ score) => score.accuracy >= 0.995;
  const perfectSets = isPerfect(last.untouched) ? "both" : "test";
  byId("trick-guess").dataset.right = isPerfect(last.test) ? perfectSets : "short";
  fillSlots(byId("trick"), {
    training: count(training_messages),
    isSampled:
      first.test.dots.length < test_messages || first.untouched.dots.length < untouched_messages,
    endsPerfect: isPerfect(last.test),
  });
  concludeTrick(trick);

  slider(store, "copied", {
    max: end,
    text: (position) => `${count(steps[position].copied)} of ${count(test_messages)}`,
    also: (position) => ({ mostCopied: Math.max(position, store.get().mostCopied) }),
  });
  store.view(["copied", "mostCopied", "showAnswers"], ({ copied, mostCopied, showAnswers }) => {
    const step = steps[copied];
    const known = showAnswers ? end : mostCopied;
    byId("trick-test").classList.toggle("leaky", step.copied > 0);
    fill(byId("trick-test"), [
      scoredSet(`Test set of ${count(test_messages)}`, step.test, first.test),
    ]);
    fill(byId("trick-untouched"), [
      scoredSet(`Drawer of ${count(untouched_messages)}`, step.untouched, first.untouched),
    ]);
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
  const [low, high] = first.untouched.interval;
  const isLuck = low <= last.untouched.accuracy && last.untouched.accuracy <= high;
  const heading = () => {
    if (first.test.accuracy === 1) return "The test score was perfect before any cheating.";
    if (move("test") <= 0) return "The test score did not rise here.";
    if (Math.abs(move("untouched")) <= SMALL_MOVE)
      return "The test score rose. The filter stayed much the same.";
    if (isLuck) return "The test score rose. The drawer's moved no more than luck can explain.";
    return `The test score rose, and the drawer's ${move("untouched") > 0 ? "rose too" : "fell"}.`;
  };
  fillSlots(byId("trick-conclusion"), {
    heading: heading(),
    testJourney: journey("test"),
    drawerJourney: journey("untouched"),
    drawerSize: several(untouched_messages, "message"),
    low: percent(low),
    high: percent(high),
  });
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
 * @param {DottedScore} now
 * @param {DottedScore} before
 */
function scoredSet(name, now, before) {
  const marks = now.dots.map(
    ({ right, copied }) => `${right ? "" : "wrong"} ${copied ? "copied" : ""}`,
  );
  return fromTemplate("scored-set-template", {
    name,
    accuracy: percent(now.accuracy),
    change: now !== before && points(now.accuracy, before.accuracy),
    before: percent(before.accuracy),
    dots: dots(`${name}: ${percent(now.accuracy)} right`, marks),
  });
}
