import { byId, fill, html, slider } from "../common/dom.js";
import { count, percent, points } from "../common/figures.js";
import { QUARTERS, dots, plot, ticksBelow } from "../common/plot.js";
import { multipleChoice } from "./guess.js";

/** @param {Trick} trick */
export function theTrick(trick) {
  const { steps, test_messages, untouched_messages, training_messages } = trick;
  const [first, last] = [steps[0], steps[steps.length - 1]];
  const isPerfect = (/** @type {TrickScore} */ score) => score.accuracy >= 0.995;
  const choices = [
    { text: "Both reach about 100%", right: isPerfect(last.test) && isPerfect(last.untouched) },
    { text: "Only the test score does", right: isPerfect(last.test) && !isPerfect(last.untouched) },
    { text: "Neither does", right: !isPerfect(last.test) && !isPerfect(last.untouched) },
  ];
  const journey = (/** @type {"test" | "untouched"} */ set) =>
    `from ${percent(first[set].accuracy)} to ${percent(last[set].accuracy)}`;
  multipleChoice(byId("trick-guess"), choices, [
    `The test score goes ${journey("test")}, and the score on untouched mail ${journey("untouched")}. `,
    "Drag the slider to watch it happen.",
  ]);

  const isSampled =
    first.test.dots.length < test_messages || first.untouched.dots.length < untouched_messages;
  byId("trick-sample").textContent =
    `Each step is a filter trained afresh, on ${count(training_messages)} messages and the copies. ` +
    (isSampled
      ? "The dots are a sample; the scores count every message."
      : "Each dot is one message.");
  byId("trick-short").hidden = last.test.accuracy === 1;

  const ticks = ticksBelow(steps.flatMap((step) => [step.test.accuracy, step.untouched.accuracy]));
  const draw = (/** @type {number} */ position) => {
    const step = steps[position];
    const style = step.copied > 0 ? "leaky" : "honest";
    fill(
      byId("trick-test"),
      scoredSet(`Test set of ${count(test_messages)}`, step.test, first.test, style),
    );
    const drawer = `Untouched mail, ${count(untouched_messages)}`;
    fill(byId("trick-untouched"), scoredSet(drawer, step.untouched, first.untouched, "honest"));
    const line = (/** @type {"test" | "untouched"} */ set) => {
      const all = steps.map(
        (one) => /** @type {[number, number]} */ ([one.copied / test_messages, one[set].accuracy]),
      );
      return { points: all, marker: all[position] };
    };
    const chart = plot(
      { title: "share of the test set copied into training", ticks: QUARTERS },
      { title: "accuracy", ticks },
      [
        { name: "test set", style: "leaky", ...line("test") },
        { name: "untouched mail", style: "honest", ...line("untouched") },
      ],
    );
    fill(byId("trick-chart"), [chart]);
    return `${count(step.copied)} of ${count(test_messages)}`;
  };
  slider("copied", draw, { max: steps.length - 1, value: 0 });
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
    now !== before && html("small", {}, `${points(now.accuracy - before.accuracy)} points`);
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
