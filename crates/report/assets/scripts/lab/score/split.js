// Mail that is already split: which files are the test mail, and what is left of the score.

import { html, panel } from "../../common/dom.js";
import { chooser, itemList } from "../chooser.js";
import { actions, fieldRow, redrawingButton, tickBox } from "../controls.js";
import { EngineError } from "../engine.js";
import { failure, outcome } from "../outcome.js";
import { lacksTestLabels, reportWithFixes } from "./fixes.js";
import { classifierMenu, isTest, scored, scoring, splitMail } from "./settings.js";

export function splitQuestion() {
  const { items, predictions } = scored;
  const box = (/** @type {Item} */ item, /** @type {number} */ place) =>
    tickBox(`test-${place}`, html("bdi", item.path), isTest(item), (isOn) => (item.isTest = isOn));
  const zone = chooser(
    {
      id: "predictions",
      title: "The predictions, if you have them",
      takes: "one file",
      others: items,
    },
    (chosen) => (scored.predictions = chosen),
  );
  return (
    items.length > 1 &&
    panel(
      html("h2", "Are these files a split?"),
      html(
        "p",
        "If so, tick the test mail, and leave the training mail unticked. If not, tick nothing.",
      ),
      fieldRow(items.map(box)),
      splitMail() && [zone, itemList("predictions-item", predictions)],
    )
  );
}

/** @typedef {NonNullable<ReturnType<typeof splitMail>>} SplitMail */

/**
 * Test mail without labels is no error, since the audit can still read it.
 * @param {SplitMail} split
 * @param {Error} error
 */
export function unlessUnlabelled(split, error) {
  const words =
    "The test mail has no labels, so it has no score. The step “Leaks” can still check it.";
  const draw = (/** @type {Reply<"reported">} */ reply) =>
    lacksTestLabels(reply) ? html("p", { class: "note" }, words) : failure(error);
  return outcome({ job: "audit", ...split }, draw, () => failure(error));
}

/** @param {SplitMail} split */
export function splitScore(split) {
  const copies = (/** @type {string} */ name, /** @type {string} */ words) =>
    redrawingButton(
      { id: name, "aria-pressed": scored.copies === name },
      () => (scored.copies = name),
      words,
    );
  const choice = actions(
    copies("drop-leaks", "Score only what it has not seen"),
    copies("allow-leaks", "Score all, marked as leaked"),
  );
  const refusal = (/** @type {Error} */ error) =>
    error instanceof EngineError && error.isLeak
      ? [failure(error), !scored.copies && choice]
      : unlessUnlabelled(split, error);
  if (scored.predictions.length > 0)
    return reportWithFixes({ job: "score", ...split, files: scored.predictions }, refusal);
  const settings = {
    ...split.settings,
    classifier: scoring.classifier,
    ...(scored.copies && { [scored.copies]: true }),
  };
  return [
    html("p", "There are no predictions, so one of our classifiers is trained on this split."),
    fieldRow(classifierMenu()),
    scored.copies && choice,
    reportWithFixes({ job: "evaluate", ...split, settings }, refusal),
  ];
}
