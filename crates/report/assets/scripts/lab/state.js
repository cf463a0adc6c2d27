// What the browser keeps: a team's choices and an instructor's rounds, and never any mail.

import { createStore } from "../common/store.js";

/** @type {import("../common/store.js").Store<LabState>} */
export const labStore = createStore(
  /** @type {LabState} */ ({ theme: "system", teams: {}, lastTask: null, contests: [] }),
);

/** Draws the step that is open again. */
export function redraw() {
  dispatchEvent(new Event("redraw"));
}

/** @param {string} place A job and a step, such as `score/report`. */
export function goTo(place) {
  if (location.hash === `#${place}`) redraw();
  else location.hash = place;
}
