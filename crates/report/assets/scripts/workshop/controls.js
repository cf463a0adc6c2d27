// Ties the template's controls to the state, in both directions.

import { allOf, byId, fillById, setAttributes } from "../common/dom.js";
import { store } from "./state.js";

/** @import { LessonState } from "./state.js" */

/**
 * @param {"copied" | "threshold" | "cost" | "rarity" | "precision" | "recall"} key Also its id.
 * @param {object} range
 * @param {number} range.max
 * @param {number} [range.start] Its position until it is moved.
 * @param {(position: number) => string} range.text Shown in `#KEY-value`.
 * @param {Partial<LessonState>} [range.also] What else a move changes.
 * @returns {(state: LessonState) => number} Its position in a state.
 */
export function slider(key, { max, start = 0, text, also }) {
  const input = /** @type {HTMLInputElement} */ (byId(key));
  const positionIn = (/** @type {LessonState} */ state) => state[key] ?? start;
  setAttributes(input, {
    max,
    oninput: () => store.update({ [key]: input.valueAsNumber, ...also }),
  });
  store.view([key], (state) => {
    const position = positionIn(state);
    input.valueAsNumber = position;
    input.ariaValueText = text(position);
    fillById(`${key}-value`, text(position));
  });
  return positionIn;
}

/** Every tick box and every fold-out that has an id. */
export function keepToggles() {
  const flip = (/** @type {string} */ id) => {
    const { toggles } = store.get();
    store.update({ toggles: { ...toggles, [id]: !toggles[id] } });
  };
  for (const box of /** @type {HTMLInputElement[]} */ (allOf("[type=checkbox]"))) {
    box.addEventListener("change", () => flip(box.id));
    store.view(["toggles"], ({ toggles }) => (box.checked = !!toggles[box.id]));
  }
  for (const details of allOf("main details[id]")) {
    details.querySelector("summary")?.addEventListener("click", (event) => {
      event.preventDefault();
      flip(details.id);
    });
    store.view(["toggles"], ({ toggles }) =>
      details.toggleAttribute("open", !!toggles[details.id]),
    );
  }
}
