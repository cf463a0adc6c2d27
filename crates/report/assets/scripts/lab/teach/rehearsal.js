// Two invented teams, so that an instructor can see the reveal beforehand. It is not a round.

import { button, fill, html } from "../../common/dom.js";
import { afterGrading, grading, revealButtons } from "../contest.js";
import { actions } from "../controls.js";
import { ask } from "../engine.js";
import { working } from "../outcome.js";
import { estimating } from "../play/attempt.js";
import { usualChoices } from "../play/team.js";
import { textsRemoved } from "../removal.js";
import { FOLDS } from "../score/settings.js";
import { itemIn } from "../uploads.js";
import { madeContests } from "./making.js";

/**
 * One team makes the usual attempt. The other learns from the text alone, mended as the audit says.
 * Each claims its own estimate.
 * @param {Contest} contest
 * @param {Item} learners
 * @param {Watch} watch
 */
async function rehearse(contest, learners, watch) {
  /** @type {Reply<"task">} */
  const opened = await ask({ job: "open-task", files: [learners] }, watch);
  const [training, sealed] = opened.files.map(({ name }) => itemIn(opened, name));
  const task = { ...opened.result, training, sealed };
  /** @type {Reply<"reported">} */
  const audit = await ask({ job: "audit", mail: [training] }, watch);
  const remove = audit.result.fixes.flatMap((fix) => textsRemoved(fix?.settings ?? {})).slice(0, 1);
  const careful = {
    columns: [],
    settings: { classifier: "linear", remove, "drop-copies": true, folds: FOLDS },
  };
  const files = [];
  for (const [team, choices] of Object.entries({
    "The hasty": usualChoices(task),
    "The careful": careful,
  })) {
    const [request, name] = [estimating(task, choices), `${team}.csv`];
    /** @type {Reply<"estimate">} */
    const { result } = await ask(request, watch);
    files.push(
      itemIn(
        await ask(
          { ...request, job: "entry", sealed, claim: String(result.accuracy), name },
          watch,
        ),
        name,
      ),
    );
  }
  return afterGrading(contest, await ask(grading(contest, files), watch)).last.page;
}

/** @param {Contest} contest */
export function rehearsal(contest) {
  const made = madeContests.get(contest.key);
  if (!made) return null;
  const result = html("div");
  const start = () => {
    const work = (/** @type {Watch} */ watch) =>
      rehearse(contest, itemIn(made, "learners.zip"), watch);
    fill(result, [working(work, (page) => [revealButtons("rehearsed", page)])]);
  };
  return html(
    "div",
    {},
    actions("No files yet?", button({ id: "rehearse" }, start, "Rehearse with two invented teams")),
    result,
  );
}
