import { html, table } from "../common/dom.js";
import { count, percent, scoreText } from "../common/figures.js";
import { plot, ticksBelow } from "../common/plot.js";
import { curves } from "./curves.js";
import { furtherMeasures, headlineTiles, perLabel } from "./measures.js";
import { mistakes } from "./mistakes.js";
import { bySimilarity, claimedAndClean } from "./review.js";
import { onScreen, section } from "./section.js";

/**
 * The mark at the top has already said what leaked.
 * @param {ScoreReport} report
 */
export function warningsOf(report) {
  const unsaid = report.warnings.filter(({ code }) => code !== "leaked" && code !== "repeats");
  return unsaid.map(({ message }) => message);
}

/** @param {string} message */
export function warning(message) {
  return html("p", { class: "note warning" }, message);
}

/**
 * @param {Scores} scores
 * @param {boolean} isInHeading Whether the page's heading has given the first risk's figures.
 * @param {Fixer} [fixer]
 */
export function risks({ name, report }, isInHeading, fixer) {
  const title = (/** @type {string} */ headline, /** @type {number} */ place) =>
    isInHeading && place === 0 ? "Why it is doubtful " : `${name} scores ${headline} `;
  const card = (/** @type {string} */ text, /** @type {number} */ side) =>
    html(
      "li",
      { class: "mail" },
      html("p", { class: "about" }, ["training", "test"][side]),
      html("p", { class: "text" }, text),
    );
  return report.risks.map(({ code, headline, message, pair, fix }, place) =>
    html(
      "section",
      { class: "panel finding is-risk" },
      html("h2", {}, title(headline, place), html("code", {}, code)),
      html("p", {}, message),
      pair && html("div", { class: "pair" }, html("ul", { class: "cases" }, ...pair.map(card))),
      html("p", {}, html("b", {}, "What to do. "), fix),
      fixer?.(place),
    ),
  );
}

/**
 * @param {Scores} scores
 * @param {Fixer} [fixer]
 */
export function scoresView(scores, fixer) {
  const { report, measures } = scores;
  return [
    ...risks(scores, true, fixer),
    headlineTiles(measures),
    ...warningsOf(report).map(warning),
    claimedAndClean(scores),
    seenAndUnseen(report),
    bySimilarity(scores),
    section(
      "Where it went wrong",
      scores.cases && onScreen("Pick a cell to see its messages."),
      mistakes(scores),
    ),
    curveSection([scores]),
    learningCurve(report),
    section("More measures", "", furtherMeasures(measures)),
    section("Label by label", "", perLabel(scores)),
    folds(report),
  ];
}

/** @param {Scores[]} all Scored on the same messages. */
export function curveSection(all) {
  const ranked = all.filter(({ report }) => report.curve.length > 0);
  const first = ranked[0]?.report;
  if (!first?.positive) return null;
  const sweeps = ranked.map(({ name, report: { curve, precision, recall, specificity } }) => ({
    name,
    curve,
    spot: { precision, recall, false_positive_rate: specificity === null ? null : 1 - specificity },
  }));
  const charts = curves(sweeps, first.per_label[first.positive].messages / first.messages);
  const lead =
    "A dot marks the verdicts above; its line is what other thresholds would have given.";
  return section(
    "Every other threshold",
    lead,
    html("div", { class: "columns curves" }, ...charts),
  );
}

/** @param {ScoreReport} report */
function seenAndUnseen(report) {
  const right = (/** @type {Tally} */ { correct, messages }) =>
    messages === 0 ? "none" : `${percent(correct / messages)} of ${count(messages)}`;
  const rows = Object.entries(report.seen_and_unseen).map(([label, { seen, unseen }]) => [
    label,
    right(seen),
    right(unseen),
  ]);
  const lead = "Right verdicts on messages with and without a near copy in training.";
  return (
    rows.length > 0 &&
    section("Seen and unseen", lead, table(["Label", "Seen before", "Unseen"], rows))
  );
}

/** @param {ScoreReport} report */
function learningCurve({ learning_curve: steps = [] }) {
  if (steps.length === 0) return null;
  const sizes = {
    title: "training messages",
    ticks: [...steps.keys()],
    show: (/** @type {number} */ place) => count(steps[place].training_messages),
  };
  const ticks = ticksBelow(
    steps.flatMap((step) => [step.training_accuracy, step.held_out_accuracy]),
  );
  const line = (/** @type {"training_accuracy" | "held_out_accuracy"} */ key) => {
    const all = steps.map((step, place) => /** @type {[number, number]} */ ([place, step[key]]));
    return { points: all, marker: all.at(-1) };
  };
  const chart = plot(sizes, { title: "accuracy", ticks }, [
    { name: "on its training data", style: "leaky", ...line("training_accuracy") },
    { name: "on the test messages", style: "honest", ...line("held_out_accuracy") },
  ]);
  const rows = steps.map((step) => [
    count(step.training_messages),
    percent(step.training_accuracy),
    percent(step.held_out_accuracy),
  ]);
  return section(
    "Learning curve",
    "",
    html(
      "div",
      { class: "columns" },
      chart,
      table(["Trained on", "Training data", "Test messages"], rows),
    ),
  );
}

/** @param {ScoreReport} report */
function folds(report) {
  if (report.folds.length < 2 && !report.folds[0]?.threshold) return null;
  const rows = report.folds.map((fold, place) => [
    String(place + 1),
    count(fold.training_messages),
    count(fold.messages),
    percent(fold.accuracy),
    scoreText(fold.threshold),
  ]);
  const lead = "An interval describes these trained models. Retraining moves a score further.";
  return section(
    rows.length > 1 ? "Fold by fold" : "The threshold that was chosen",
    lead,
    table(["Fold", "Trained on", "Tested on", "Accuracy", "Threshold"], rows),
  );
}
