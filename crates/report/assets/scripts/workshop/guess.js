// Each `.guess` keeps the `.reveal` after it shut until the learner has answered.

import { button, byId, fill, html } from "../common/dom.js";

/** @typedef {{text: string, right: boolean}} Choice */

/** @type {(() => void)[]} */
const giveUps = [];

/**
 * @param {HTMLElement} box
 * @param {Child[]} explanation
 * @param {() => void} [onSettled]
 * @returns {(opening: string) => void} Shows the answer, the first time that it is called.
 */
export function question(box, explanation, onSettled) {
  const outcome = html("strong");
  const answer = html("p", { class: "answer" }, outcome, " ", ...explanation);
  box.append(html("div", { role: "status" }, answer));
  const settle = (/** @type {string} */ opening) => {
    if (box.classList.contains("answered")) return;
    box.classList.add("answered");
    fill(outcome, [opening]);
    onSettled?.();
  };
  giveUps.push(() => settle(""));
  return settle;
}

/**
 * @param {HTMLElement} box
 * @param {Choice[]} choices
 * @param {Child[]} explanation
 * @param {(wasRight: boolean | null) => void} [onSettled] Given `null` if the learner gave up.
 */
export function multipleChoice(box, choices, explanation, onSettled) {
  /** @type {Choice | null} */
  let chosen = null;
  const buttons = choices.map((choice) => {
    const choose = () => {
      chosen ??= choice;
      settle(choice.right ? "Yes." : "Not quite.");
    };
    return button({ class: choice.right ? "correct" : null }, choose, choice.text);
  });
  box.append(html("div", { class: "choices" }, ...buttons));
  const settle = question(box, explanation, () => {
    buttons.forEach((one, place) => {
      one.setAttribute("aria-pressed", String(choices[place] === chosen));
      one.setAttribute("aria-disabled", "true");
    });
    onSettled?.(chosen?.right ?? null);
  });
}

export function offerAllAnswers() {
  const revealAll = () => giveUps.forEach((giveUp) => giveUp());
  byId("reveal-all").addEventListener("click", () => {
    revealAll();
    byId("classifier").scrollIntoView();
  });
}
