// The steps that score the mail and look for leaks in it.

import { html } from "../../common/dom.js";
import { named } from "../../common/figures.js";
import { meter } from "../../common/plot.js";
import { outcome } from "../outcome.js";
import { wholeReport } from "../reports.js";
import { commandsOf, inputWarnings, terminalView } from "../terminal.js";
import { applyFix, classifierMenu, scoredMail, scoring, scoringControls } from "./settings.js";

export function threeScores() {
  const draw = (/** @type {Reply<"demo">} */ reply) => {
    const { story, reasons } = reply.result;
    const held = story.separated_split;
    const scores = [
      meter("1. On the mail that it learned from", story.on_training.accuracy, { style: "leaky" }),
      meter("2. On mail hidden at random", story.random_split.accuracy, { style: "leaky" }),
      meter("3. On mail unlike any that it learned from", held.accuracy),
      meter(`Always saying ${named(held.baseline_label)}`, held.baseline_accuracy, {
        style: "baseline",
      }),
    ];
    const titles = [
      "1. Why the first score tells nothing",
      "2. What a random test misses",
      held.standing === "doubtful" ? "3. Why even the third is doubtful" : "3. The honest score",
    ];
    return [
      ...inputWarnings(reply),
      html("div", { class: "panel meters" }, ...scores),
      ...titles.map((title, place) =>
        html("section", {}, html("h2", {}, title), terminalView(reasons[place])),
      ),
      commandsOf(reply),
    ];
  };
  const lead =
    "This filter finds the stored message that shares the most words with a new one, and gives its label. How often is it right?";
  return [html("p", {}, lead), outcome({ job: "demo", ...scoredMail({}) }, draw)];
}

/** @param {LabRequest} request */
function reportWithFixes(request) {
  return outcome(request, (/** @type {Reply<"reported">} */ reply) => [
    wholeReport(reply, applyFix),
    commandsOf(reply),
  ]);
}

export function scoreReport() {
  return [scoringControls(), reportWithFixes({ job: "evaluate", ...scoredMail() })];
}

/** @param {"audit" | "leaks"} job */
export function leakReport(job) {
  return [
    html("div", { class: "fields" }, classifierMenu(scoring)),
    reportWithFixes({ job, ...scoredMail({ classifier: scoring.classifier }) }),
  ];
}
