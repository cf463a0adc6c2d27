import { mailCards } from "../common/cases.js";
import { html, table } from "../common/dom.js";
import { count, percent, scoreText } from "../common/figures.js";
import { accuracyAxis, plot } from "../common/plot.js";
import { curves } from "./curves.js";
import { accuracyOnSome, furtherMeasures, headlineTiles, perLabel } from "./measures.js";
import { mistakes } from "./mistakes.js";
import { bySimilarity, claimedAndClean } from "./review.js";
import { findingPanel, section, withLead } from "./section.js";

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
  return report.risks.map(({ code, headline, message, pair, fix }, place) =>
    findingPanel(
      { kind: "risk", code, message },
      isInHeading && place === 0 ? "Why it is doubtful" : `${name} scores ${headline}`,
      pair &&
        html(
          "div",
          { class: "pair" },
          mailCards([
            ["training", pair[0]],
            ["test", pair[1]],
          ]),
        ),
      withLead("What to do.", fix),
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
    risks(scores, true, fixer),
    headlineTiles(measures),
    warningsOf(report).map(warning),
    claimedAndClean(scores),
    seenAndUnseen(report),
    bySimilarity(scores),
    section(
      "Where it went wrong",
      scores.cases && html("span", { class: "on-screen" }, "Pick a cell to see its messages."),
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
  return section("Every other threshold", lead, html("div", { class: "columns curves" }, charts));
}

/** @param {ScoreReport} report */
function seenAndUnseen(report) {
  const right = (/** @type {Tally} */ { correct, messages }) =>
    accuracyOnSome({ accuracy: correct / messages, messages });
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

  const line = (
    /** @type {string} */ name,
    /** @type {string} */ style,
    /** @type {"training_accuracy" | "held_out_accuracy"} */ key,
  ) => {
    const points = steps.map((step, place) => /** @type {[number, number]} */ ([place, step[key]]));
    return { name, style, points, marker: points.at(-1) };
  };
  const lines = [
    line("on its training data", "leaky", "training_accuracy"),
    line("on the test messages", "honest", "held_out_accuracy"),
  ];
  const rows = steps.map((step) => [
    step.training_messages,
    percent(step.training_accuracy),
    percent(step.held_out_accuracy),
  ]);
  return section(
    "Learning curve",
    "",
    html(
      "div",
      { class: "columns" },
      plot(sizes, accuracyAxis(lines), lines),
      table(["Trained on", "Training data", "Test messages"], rows),
    ),
  );
}

/** @param {ScoreReport} report */
function folds(report) {
  if (report.folds.length < 2 && !report.folds[0]?.threshold) return null;
  const rows = report.folds.map((fold, place) => [
    place + 1,
    fold.training_messages,
    fold.messages,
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
