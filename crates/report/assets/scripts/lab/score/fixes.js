// A report's fixes as buttons, and the score before and after the last one.

import { html, panel } from "../../common/dom.js";
import { meter } from "../../common/plot.js";
import { actions, redrawingButton } from "../controls.js";
import { outcome } from "../outcome.js";
import { textsRemoved } from "../removal.js";
import { wholeReport } from "../reports.js";
import { goTo } from "../state.js";
import { commandsOf } from "../terminal.js";
import { isTest, onMail, scored, scoring, shown, splitMail } from "./settings.js";

/** @param {Reply<"reported">} reply */
export function lacksTestLabels({ result: { page } }) {
  return page.kind === "audit" && "unlabelled" in page.leaked_per_label;
}

/** @returns {LabRequest} */
function ownScore() {
  const split = splitMail({ classifier: scoring.classifier, "allow-leaks": true });
  return split ? { job: "evaluate", ...split } : onMail("evaluate");
}

/**
 * @param {Fix} fix
 * @param {boolean} hasTestLabels Test mail without them cannot be split again.
 */
function applyFix({ job, settings }, hasTestLabels) {
  const earlier = { scored: { ...scored }, scoring: { ...scoring }, request: ownScore() };
  const remove = [...new Set([scored.settings, settings].flatMap(textsRemoved))];
  Object.assign(scored, { earlier, predictions: [], settings: { ...scored.settings, remove } });
  if (job === "split" || settings.by) {
    const kept = scored.items.filter((item) => hasTestLabels || !isTest(item));
    scored.items = kept.map((item) => ({ ...item, isTest: false }));
    scoring.by = settings.by === "similar" ? "" : settings.by;
    scoring["drop-copies"] = settings["drop-copies"];
  }
  scoring.folds = scoring.by !== "time" && (settings.folds ?? scoring.folds);
  shown.scores = "report";
  goTo("score/scores");
}

/**
 * @param {LabRequest} request
 * @param {(error: Error) => Child} [drawFailure]
 */
export function reportWithFixes(request, drawFailure) {
  const draw = (/** @type {Reply<"reported">} */ reply) => {
    const onFix = (/** @type {Fix} */ fix) => applyFix(fix, !lacksTestLabels(reply));
    return [wholeReport(reply, onFix), commandsOf(reply)];
  };
  return outcome(request, draw, drawFailure);
}

export function beforeAndAfter() {
  const { earlier } = scored;
  if (!earlier) return null;
  const accuracy = (/** @type {string} */ name, /** @type {LabRequest} */ request) =>
    outcome(
      request,
      (/** @type {Reply<"reported">} */ { result: { page } }) =>
        page.kind === "scores" && meter(name, page.scores.report.accuracy),
      () => null,
    );
  const undo = () => {
    Object.assign(scored, earlier.scored);
    for (const name in scoring) scoring[name] = earlier.scoring[name];
  };
  return panel(
    html(
      "div",
      { id: "fixed", class: "meters" },
      accuracy("Accuracy before the fix", earlier.request),
      accuracy("Accuracy now", ownScore()),
    ),
    actions(redrawingButton({ id: "undo" }, undo, "Undo the fix")),
  );
}
