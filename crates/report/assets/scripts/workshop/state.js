// All that the learner has done. The whole page is drawn from it.

import { createStore } from "../common/store.js";

/** @typedef {ReturnType<typeof untouched>} LessonState */

/** Where a value is `null`, its chapter chooses a start that suits the mail. */
export function untouched() {
  return {
    theme: /** @type {Theme} */ ("system"),
    /** The section in view, and how many pixels of it are scrolled past. */
    place: /** @type {{id: string, past: number} | null} */ (null),
    showAnswers: false,
    /** The choice made at each question, by its id. */
    answers: /** @type {Record<string, number | undefined>} */ ({}),
    /** Which boxes are ticked and which stories are open, by their ids. */
    toggles: /** @type {Record<string, boolean | undefined>} */ ({}),

    /** An example's number, or typed text. */
    query: /** @type {number | string | null} */ (null),
    added: /** @type {Mail[]} */ ([]),

    copied: 0,

    threshold: /** @type {number | null} */ (null),
    errorCell: /** @type {Cell | null} */ (null),
    casePage: 0,
    cost: /** @type {number | null} */ (null),

    rarity: /** @type {number | null} */ (null),
    precision: 90,
    recall: 10,

    heatCell: /** @type {Cell | null} */ (null),
    foundMistake: false,
    label: /** @type {number | null} */ (null),

    pipeline: /** @type {Pipeline} */ ({
      balance: "never",
      words: "never",
      verdict: "removed",
      split: "random",
      tries: "first",
    }),
    commits: /** @type {Pipeline[]} */ ([]),
    twinsPage: 0,

    /** All of the above, from before the last fresh start. */
    forgotten: /** @type {object | null} */ (null),
  };
}

export const store = createStore(untouched());
