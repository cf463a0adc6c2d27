// Each `.guess` keeps the `.reveal` after it shut until the learner has answered.

import { button, byId, html } from "../common/dom.js";

/** @import { LessonStore } from "./state.js" */

/**
 * A choice with no `right` is an opinion, and gets no mark.
 * @typedef {{text: Child, right?: boolean}} Choice
 */

/**
 * The first answer stands.
 * @param {LessonStore} store
 * @param {string} id Of the question's box.
 * @param {Choice[]} choices
 * @param {Child[]} explanation
 */
export function multipleChoice(store, id, choices, explanation) {
  const box = byId(id);
  const choose = (/** @type {number} */ place) => {
    const { answers, showAnswers } = store.get();
    if (answers[id] === undefined && !showAnswers)
      store.update({ answers: { ...answers, [id]: place } });
  };
  const buttons = choices.map(({ text, right }, place) => {
    const mark = right === undefined ? null : right ? "correct" : "incorrect";
    return button({ class: mark }, () => choose(place), text);
  });
  const outcome = html("strong");
  box.append(
    html("div", { class: "choices" }, ...buttons),
    html("div", { role: "status" }, html("p", { class: "answer" }, outcome, " ", ...explanation)),
  );
  store.view(["answers", "showAnswers"], ({ answers, showAnswers }) => {
    const chosen = answers[id];
    const isAnswered = chosen !== undefined || showAnswers;
    const right = chosen === undefined ? undefined : choices[chosen].right;
    box.classList.toggle("answered", isAnswered);
    outcome.textContent = right === undefined ? "" : right ? "Yes." : "Not quite.";
    buttons.forEach((one, place) => {
      one.setAttribute("aria-pressed", String(place === chosen));
      one.setAttribute("aria-disabled", String(isAnswered));
    });
  });
}
