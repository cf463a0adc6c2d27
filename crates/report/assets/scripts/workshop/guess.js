// Each `.guess` keeps the `.reveal` after it shut until the learner has answered.

import { allOf, setAttributes } from "../common/dom.js";
import { store } from "./state.js";

/** @import { LessonState } from "./state.js" */

/** Call it once every chapter has said which choice is right. */
export function offerChoices() {
  for (const box of allOf(".guess:has(.choices)")) multipleChoice(box);
}

/**
 * The first answer stands.
 * @param {Element} box Its `data-right` is the value of the right button. A question without one
 *   asks for an opinion, which gets no mark.
 */
function multipleChoice(box) {
  const right = box.getAttribute("data-right");
  const buttons = box.querySelectorAll("button");
  const [outcome] = allOf(".answer > strong", box);
  buttons.forEach((button, place) => {
    if (right) button.className = button.value === right ? "correct" : "incorrect";
    button.addEventListener("click", () => {
      if (box.classList.contains("answered")) return;
      store.update({ answers: { ...store.get().answers, [box.id]: place } });
    });
  });
  store.view(["answers", "showAnswers"], ({ answers, showAnswers }) => {
    const chosen = chosenIn(box, answers);
    const isAnswered = chosen !== undefined || showAnswers;
    const mark = chosen?.value === right ? "Yes." : "Not quite.";
    box.classList.toggle("answered", isAnswered);
    outcome.textContent = chosen && right ? mark : "";
    for (const button of buttons) {
      setAttributes(button, { "aria-pressed": button === chosen, "aria-disabled": isAnswered });
    }
  });
}

/**
 * @param {Element} box
 * @param {LessonState["answers"]} answers
 * @returns {HTMLButtonElement | undefined}
 */
export function chosenIn(box, answers) {
  return box.querySelectorAll("button")[answers[box.id] ?? -1];
}
