// Shows one step a screen. The step is not stored: a page that was rehearsed must open at the claims.

import { byId, fillById, html } from "../common/dom.js";

/**
 * `button` leads to it from the step before.
 * @typedef {{button: string, content: Node}} Step
 */

/** @type {Record<string, number | undefined>} Clickers send the page keys. */
const MOVES = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

/** @param {Step[][]} parts */
export function showSteps(...parts) {
  const steps = parts.flat();
  const sections = steps.map(({ content }) => html("section", { tabindex: -1 }, content));
  fillById("steps", sections);
  let current = 0;
  const show = (/** @type {number} */ place) => {
    if (!steps[place]) return;
    current = place;
    sections.forEach((section) => (section.hidden = section !== sections[place]));
    byId("back").hidden = place === 0;
    byId("next").hidden = place === steps.length - 1;
    fillById("next", steps[place + 1]?.button ?? "");
    sections[place].focus({ preventScroll: true });
    scrollTo(0, 0);
  };
  byId("back").addEventListener("click", () => show(current - 1));
  byId("next").addEventListener("click", () => show(current + 1));
  addEventListener("keydown", (event) => {
    const move = MOVES[event.key];
    if (!move || event.altKey || event.metaKey || event.repeat) return;
    event.preventDefault();
    show(current + move);
  });
  show(0);
}
