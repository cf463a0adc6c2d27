// What is left of another tool's claimed score, once its training mail is known.

import { html, table } from "../common/dom.js";
import { percent, percentRange } from "../common/figures.js";
import { namesOf } from "../common/measures.js";
import { accuracyAxis, plot } from "../common/plot.js";
import { accuracyOnSome, precisionAndRecall } from "./measures.js";
import { section } from "./section.js";

const MOST_BAND_LABELS = 5;

/** @param {Scores} scores */
export function claimedAndClean({ report, review, measures, clean_lacks }) {
  if (!review || review.clean?.messages === report.messages) return null;
  const row = (/** @type {string} */ name, /** @type {ScoreReport} */ one) => {
    const { precision, recall } = one.positive === null ? one.macro : one;
    const interval = percentRange(one.intervals.accuracy ?? [0, 1]);
    return [
      name,
      one.messages,
      html("b", percent(one.accuracy)),
      interval,
      [one.baseline_accuracy, precision, recall].map(percent),
    ];
  };
  const [accuracy, baseline] = namesOf(measures, "accuracy", "baseline_accuracy");

  const rows = [row("Claimed", report)];
  if (review.clean) rows.push(row("Clean", review.clean));
  const lead = `The clean messages are those with no copy or relative in training. ${clean_lacks}`;
  return section(
    "Claimed and clean",
    lead,
    table(
      [
        "Score",
        "Messages",
        accuracy,
        "95% interval",
        baseline,
        precisionAndRecall(measures, report),
      ],
      rows,
    ),
  );
}

/** @param {Scores} scores */
export function bySimilarity({ report: { labels }, review, band_names: names }) {
  if (!review) return null;
  const bands = review.by_similarity;
  const shown = labels.length > MOST_BAND_LABELS ? [] : labels;
  const columns = [bands, ...shown.map((label) => bands.map((band) => band.per_label[label]))];
  const headings = ["All", ...shown];
  const series = columns.map((column, place) => ({
    name: headings[place],
    style: `series-${place}`,
    hasDots: true,
    points: column.flatMap(({ accuracy }, band) =>
      accuracy === null
        ? []
        : [/** @type {[number, number]} */ ([(bands[band].from + bands[band].to) / 2, accuracy])],
    ),
  }));
  const across = {
    title: "similarity to the nearest training message",
    ticks: bands.map(({ from }) => from),
    show: String,
  };

  const rows = names.map((name, band) => [
    name,
    columns.map((column) => accuracyOnSome(column[band])),
  ]);
  const lead =
    "Where accuracy rises with similarity, the score owes something to memory, wherever the line for near copies is drawn. Mind how few messages some figures rest on.";
  const chart = plot(across, accuracyAxis(series), series);
  return section(
    "Accuracy by similarity",
    lead,
    html("div", { class: "bands" }, chart, table(["Similarity", headings], rows)),
  );
}
