// The challenge that is open, and what the team has done in it. Only the second is stored.

import { html } from "../../common/dom.js";
import { count } from "../../common/figures.js";
import { addItems, chooser, itemList } from "../chooser.js";
import { contestIn } from "../contest.js";
import { actions, redrawingButton, panel } from "../controls.js";
import { failure, outcome } from "../outcome.js";
import { BUILT_IN } from "../reading.js";
import { labStore, redraw } from "../state.js";
import { itemIn } from "../uploads.js";

/** @type {LabRequest} */
const PRACTICE = { job: "new-challenge", mail: [BUILT_IN], settings: { seed: "0" } };

export const playing = {
  /** @type {Item[]} */ chosen: [],
  /** @type {TeamTask | null} */ task: null,
  /** @type {Contest | null} The answers, in a practice. */ practice: null,
};

/**
 * Every column and a random fifth, as in most tutorials.
 * @param {TeamTask} task
 * @returns {TeamChoices}
 */
export function usualChoices({ columns }) {
  return { columns, settings: { classifier: "linear", by: "random" } };
}

/**
 * @param {TeamTask} task
 * @returns {TeamWork}
 */
export function workOn(task) {
  const untouched = {
    name: "",
    firstClaim: "",
    claim: "",
    changes: [],
    isImproving: false,
    auditedWithout: null,
  };
  return labStore.get().teams[task.fingerprint] ?? { ...untouched, choices: usualChoices(task) };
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

/**
 * @param {Item[]} files
 * @param {Contest | null} practice
 */
function opening(files, practice) {
  const accept = (/** @type {Reply<"task">} */ reply) => {
    const [training, sealed] = reply.files.map(({ name }) => itemIn(reply, name));
    Object.assign(playing, { chosen: [], task: { ...reply.result, training, sealed }, practice });
    labStore.update({ lastTask: practice ? "practice" : "chosen" });
    queueMicrotask(redraw);
    return [];
  };
  return outcome({ job: "open-task", files }, accept, (error) => [
    failure(error),
    itemList("task-item", playing.chosen),
  ]);
}

/** Asks for the learners' folder, unless a practice is to be made or the folder is being opened. */
export function taskChoice() {
  const { lastTask } = labStore.get();
  if (!playing.task && playing.chosen.length === 0 && lastTask === "practice")
    return [
      outcome(PRACTICE, (made) => [opening([itemIn(made, "learners.zip")], contestIn(made))]),
    ];
  const zone = chooser(
    {
      id: "task",
      title: "Drop the learners' folder here",
      hint: "Your instructor hands it out, perhaps as learners.zip.",
      takes: "files",
      others: playing.chosen,
    },
    (items) => addItems(playing.chosen, items),
  );
  const practise = () => {
    Object.assign(playing, { chosen: [], task: null });
    labStore.update({ lastTask: "practice" });
  };
  const isResuming = !playing.task && lastTask === "chosen";
  return [
    isResuming &&
      html(
        "p",
        { class: "note" },
        "Your choices are kept, but the mail is not. Open the folder again.",
      ),
    zone,
    playing.chosen.length > 0 && opening([...playing.chosen], null),
    !(playing.task && playing.practice) &&
      actions(
        "No instructor?",
        redrawingButton({ id: "practise" }, practise, "Practise on the built-in mail"),
      ),
  ];
}

/** @param {TeamTask} task */
export function taskRules({ rows, sealed_rows }) {
  const rule = (/** @type {string} */ lead, /** @type {string} */ words) =>
    html("li", {}, html("b", {}, lead), words);
  return panel(
    html("h2", {}, playing.practice ? "Your task, for practice" : "Your task"),
    html(
      "ol",
      { class: "rules" },
      rule("Build a filter ", `from ${count(rows)} rows of mail with labels.`),
      rule(
        "Label new mail: ",
        `${count(sealed_rows)} sealed rows, whose labels you cannot see. Not all of them are scored.`,
      ),
      rule("Claim an accuracy ", "for that new mail."),
    ),
    html(
      "p",
      {},
      "Your points are your real accuracy. You lose points if your claim is far from it, too high or too low. You also lose some if your filter judges mail by something that should not matter.",
    ),
  );
}
