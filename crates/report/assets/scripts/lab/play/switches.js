// What a team can change, whether by a control or by a button in the audit.

import { textsRemoved } from "../removal.js";
import { labData } from "../state.js";
import { keepWork, workOn } from "./team.js";

const MOST_CHANGES_KEPT = 12;

/**
 * The claim goes, since it was made for another filter.
 * @param {TeamTask} task
 * @param {string} change In words.
 * @param {{columns?: string[], settings?: Settings}} to
 */
export function mend(task, change, { columns, settings }) {
  const { choices, changes } = workOn(task);
  keepWork(task, {
    choices: {
      columns: columns ?? choices.columns,
      settings: { ...choices.settings, ...settings },
    },
    changes: [...changes, { change, accuracy: null }].slice(-MOST_CHANGES_KEPT),
    claim: "",
  });
}

/**
 * Each thing that a team can switch: whether it is on, and how to switch it.
 * @param {TeamTask} task
 */
export function switches(task) {
  const { columns, settings } = workOn(task).choices;
  const removed = textsRemoved(settings);
  return {
    leaveOut: (/** @type {string} */ name) => ({
      words: `Leave out the column “${name}”`,
      isOn: !columns.includes(name),
      set: (/** @type {boolean} */ isOn) =>
        mend(task, `${isOn ? "Left out" : "Put back"} “${name}”`, {
          columns: task.columns.filter((own) => (own === name ? !isOn : columns.includes(own))),
        }),
    }),
    remove: (/** @type {string} */ text) => ({
      words: `Remove the text “${text}”`,
      isOn: removed.includes(text),
      set: (/** @type {boolean} */ isOn) =>
        mend(task, `${isOn ? "Removed" : "Put back"} “${text}”`, {
          settings: { remove: [...removed.filter((own) => own !== text), ...(isOn ? [text] : [])] },
        }),
    }),
    dropCopies: {
      words: labData.controls["drop-copies"],
      isOn: !!settings["drop-copies"],
      set: (/** @type {boolean} */ isOn) =>
        mend(task, isOn ? "Dropped copies" : "Kept copies", { settings: { "drop-copies": isOn } }),
    },
    splitBy: (/** @type {[string, string]} */ [by, name]) => ({
      words: `Split: ${name.toLowerCase()}`,
      isOn: settings.by === by,
      set: (/** @type {boolean} */ isOn) =>
        mend(task, `Split: ${isOn ? name.toLowerCase() : "at random"}`, {
          settings: { by: isOn ? by : "random" },
        }),
    }),
  };
}
