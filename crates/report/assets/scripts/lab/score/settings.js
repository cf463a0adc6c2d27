// The mail and the settings of "Score my mail". They are kept until the page is closed.

import { html } from "../../common/dom.js";
import { settingBox, settingMenu } from "../controls.js";
import { itemsOf, noMail } from "../reading.js";
import { textsRemoved } from "../removal.js";
import { goTo, labData } from "../state.js";

/** @import { Offers } from "../controls.js" */

/** @type {Offers} */
export const SPLITS = [
  ["", "Copies and relatives on one side"],
  ["copies", "Only near copies on one side"],
  ["sender", "Each sender on one side"],
  ["time", "Test on the latest mail"],
  ["random", "At random"],
];
export const FOLDS = "5";

export const scored = noMail();
/** @type {Settings} */
export const scoring = {};

/**
 * The part of a request that is about that mail. A job leaves out the settings that are not its own.
 * @param {Settings} [settings]
 */
export function scoredMail(settings = scoring) {
  return { mail: itemsOf(scored), settings: { ...scored.settings, ...settings } };
}

/** @param {Settings} settings */
export function classifierMenu(settings) {
  return settingMenu(
    settings,
    "classifier",
    labData.classifiers.map(([name, summary]) => [name, `${name}: ${summary}`]),
  );
}

export function scoringControls() {
  return html(
    "div",
    { class: "fields" },
    classifierMenu(scoring),
    settingMenu(scoring, "by", SPLITS),
    settingBox("folds", scoring.folds, (isOn) => (scoring.folds = isOn && FOLDS)),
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
