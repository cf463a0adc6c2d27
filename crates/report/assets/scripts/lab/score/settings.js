// The mail and the settings of "Score my mail". They are kept until the page is closed.

import { html } from "../../common/dom.js";
import { menu, tickBox } from "../controls.js";
import { itemsOf, noMail } from "../reading.js";
import { textsRemoved } from "../removal.js";
import { goTo } from "../state.js";

/** @import { Offers } from "../controls.js" */

/** @type {Offers} */
const CLASSIFIERS = [
  ["", "overlap: most shared words"],
  ["jaccard", "jaccard: shared words, by length"],
  ["cosine", "cosine: shared words, by length"],
  ["bayes", "bayes: naive Bayes"],
  ["linear", "linear: the one for real mail"],
  ["majority", "majority: reads nothing"],
];
/** @type {Offers} */
export const SPLITS = [
  ["", "Near copies stay together"],
  ["sender", "Each sender stays together"],
  ["time", "Test on the latest mail"],
  ["random", "At random"],
];
export const FOLDS = "5";

export const scored = noMail();
/** @type {Settings} */
export const scoring = {};

/**
 * A request on that mail.
 * @param {string} job
 * @param {string[]} names The settings of `scoring` that it takes.
 * @returns {LabRequest}
 */
export function onScoredMail(job, ...names) {
  const own = Object.fromEntries(names.map((name) => [name, scoring[name]]));
  const positive = job === "audit" || job === "split" ? undefined : scored.settings.positive;
  return { job, mail: itemsOf(scored), settings: { ...scored.settings, positive, ...own } };
}

/** @param {Settings} settings */
export function classifierMenu(settings) {
  return menu(
    "classifier",
    "Classifier",
    CLASSIFIERS,
    settings.classifier,
    (name) => (settings.classifier = name),
  );
}

export function scoringControls() {
  return html(
    "div",
    { class: "fields" },
    classifierMenu(scoring),
    menu("by", "Split", SPLITS, scoring.by, (by) => (scoring.by = by)),
    tickBox(
      "folds",
      "Test in five folds",
      !!scoring.folds,
      (isOn) => (scoring.folds = isOn && FOLDS),
    ),
  );
}

/**
 * Takes over a fix's settings, and opens the step that does what its command does.
 * @param {Fix} fix
 */
export function applyFix({ job, settings }) {
  scored.settings.remove = [
    ...new Set([...textsRemoved(scored.settings), ...textsRemoved(settings)]),
  ];
  scoring.by = settings.by === "similar" ? "" : settings.by;
  scoring.folds = settings.folds;
  scoring["drop-copies"] = settings["drop-copies"];
  goTo(job === "split" ? "score/save" : "score/report");
}
