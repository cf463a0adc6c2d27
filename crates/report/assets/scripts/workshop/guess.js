// Each `.guess` keeps the `.reveal` after it shut until the learner has answered.

/** @import { LessonState, LessonStore } from "./state.js" */

/**
 * Call it once every chapter has said which choice is right.
 * @param {LessonStore} store
 */
export function offerChoices(store) {
  for (const box of document.querySelectorAll(".guess:has(.choices)")) multipleChoice(store, box);
}

/**
 * The first answer stands.
 * @param {LessonStore} store
 * @param {Element} box Its `data-right` is the value of the right button. A question without one
 *   asks for an opinion, which gets no mark.
 */
function multipleChoice(store, box) {
  const right = box.getAttribute("data-right");
  const buttons = box.querySelectorAll("button");
  const [outcome] = box.querySelectorAll(".answer > strong");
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
      button.setAttribute("aria-pressed", String(button === chosen));
      button.setAttribute("aria-disabled", String(isAnswered));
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
