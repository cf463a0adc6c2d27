// The challenge that is open, and what the team has done in it. Only the second is stored.

import { chooser } from "../chooser.js";
import { classFiles } from "../class-page.js";
import { foldOut } from "../controls.js";
import { outcome } from "../outcome.js";
import { BUILT_IN } from "../reading.js";
import { labStore } from "../state.js";
import { itemIn } from "../uploads.js";

/** @type {LabRequest} For a learner without a class. */
const SOLO = { job: "new-challenge", mail: [BUILT_IN], settings: { seed: "0" } };

/** The learners' files: those inside a class page, or else any that were chosen. */
let learnersFiles = classFiles ? [classFiles] : [];

/**
 * @param {(task: TeamTask) => Child} draw
 * @returns {() => Child}
 */
export function onTask(draw) {
  const opening = (/** @type {Item[]} */ files, /** @type {Reply=} */ solo) =>
    outcome({ job: "open-task", files }, (/** @type {Reply<"task">} */ reply) => {
      const [training, sealed] = reply.files.map(({ name }) => itemIn(reply, name));
      return draw({ ...reply.result, training, sealed, solo });
    });
  return () =>
    learnersFiles.length > 0
      ? opening(learnersFiles, undefined)
      : outcome(SOLO, (made) => opening([itemIn(made, "learners.zip")], made));
}

export function otherTask() {
  const title = "Drop learners.zip, or its folder";
  const zone = chooser({ id: "task", title, takes: "files" }, (items) => (learnersFiles = items));
  return !classFiles && foldOut("other-task", "Did your instructor give you files?", zone);
}

/**
 * @param {TeamTask} task
 * @returns {TeamWork}
 */
export function workOn({ fingerprint }) {
  const untouched = {
    name: "",
    claims: {},
    columns: [],
    isTrained: false,
    choices: [[], []],
    reasons: null,
  };
  return labStore.get().teams[fingerprint] ?? untouched;
}

/**
 * @param {TeamTask} task
 * @param {Partial<TeamWork>} change
 */
export function keepWork(task, change) {
  labStore.update({
    teams: { ...labStore.get().teams, [task.fingerprint]: { ...workOn(task), ...change } },
  });
}
