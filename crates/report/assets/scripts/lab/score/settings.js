// The mail and the settings of "Score mail". They are kept until the page is closed.

import { fieldRow, settingBox, settingMenu } from "../controls.js";
import { itemsOf, noMail } from "../reading.js";
import { labData } from "../state.js";

/** @import { Offers } from "../controls.js" */

/** @type {Offers} */
export const SPLITS = [
  ["", "Each family on one side"],
  ["copies", "Only near copies on one side"],
  ["sender", "Each sender on one side"],
  ["time", "Test on the latest mail"],
  ["random", "At random"],
];
export const FOLDS = "5";

/** @type {ScoredMail} */
export const scored = { ...noMail(), predictions: [], copies: null, earlier: null };
/** @type {Settings} */
export const scoring = {};
/** The view that each step shows. */
export const shown = { scores: "three", leaks: "audit", use: "message" };

/** What was chosen for one lot of mail may not fit the next. */
export function forgetSettings() {
  Object.assign(scored, { copies: null, earlier: null });
  scoring.by = "";
}

/**
 * Until the user says, the files' names do.
 * @param {Item} item
 */
export function isTest(item) {
  const isNamed = (/** @type {Item} */ { path }, /** @type {string} */ side) =>
    path
      .toLowerCase()
      .split(/[^a-z]/)
      .some((word) => word.startsWith(side));
  return (
    item.isTest ??
    (isNamed(item, "test") &&
      scored.items.some((other) => other !== item && isNamed(other, "train")))
  );
}

/**
 * The part of a request that is about a split, if the mail has both sides of one.
 * @param {Settings} [settings]
 */
export function splitMail(settings) {
  const [mail, test] = [false, true].map((side) =>
    scored.items.filter((item) => isTest(item) === side),
  );
  if (mail.length === 0 || test.length === 0) return null;
  return { mail, test, settings: { ...scored.settings, ...settings } };
}

/**
 * A request about all of the mail. A job leaves out the settings that are not its own.
 * @template {LabRequest["job"]} Job
 * @param {Job} job
 * @param {Settings} [settings]
 */
export function onMail(job, settings = scoring) {
  return { job, mail: itemsOf(scored), settings: { ...scored.settings, ...settings } };
}

/** For a job that takes the classifier, and no other choice about scoring. */
export function classifierAlone() {
  return { classifier: scoring.classifier };
}

export function classifierMenu() {
  return settingMenu(
    scoring,
    "classifier",
    labData.classifiers.map(([name, summary]) => [name, `${name}: ${summary}`]),
  );
}

export function scoringControls() {
  return fieldRow(
    classifierMenu(),
    settingMenu(scoring, "by", SPLITS),
    settingBox(scoring, "folds", FOLDS),
  );
}
