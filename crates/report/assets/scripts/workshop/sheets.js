// The worksheet and its answers, for paper. Both are copied from the page as it is drawn for a new
// learner, so they agree with it and with each other.

import { allOf, byId, fillById, fromTemplate, html } from "../common/dom.js";
import { store, untouched } from "./state.js";

const QUESTIONS = ".guess, #workbench";
/** What a learner must have read, to answer a chapter's questions. */
const BACKGROUND = ":scope > :is(.lede, .steps, .note, .our-measures)";
const ON_PIPELINES = "Cross out any step that always leaks. Number the others in a safe order.";

export function offerSheets() {
  const clear = () => fillById("paper");
  const printWith = (/** @type {boolean} */ showAnswers) => () => {
    const scrolled = scrollY;
    const sheet = store.asIf({ ...untouched(), showAnswers }, () => sheetOf(showAnswers));
    scrollTo(0, scrolled);
    fillById("paper", sheet);
    print();
  };
  byId("print-worksheet").addEventListener("click", printWith(false));
  byId("print-answers").addEventListener("click", printWith(true));
  // Not every browser says that a print was cancelled.
  for (const event of ["afterprint", "pointerdown", "keydown"]) addEventListener(event, clear);
}

/** @param {boolean} hasAnswers */
function sheetOf(hasAnswers) {
  const all = allOf(`.chapter :is(${QUESTIONS})`);
  const chapter = (/** @type {Element} */ section, /** @type {number} */ place) =>
    html(
      "div",
      html("h2", `Chapter ${place + 1}: ${section.querySelector("h2")?.textContent}`),
      !hasAnswers && copies(section, BACKGROUND),
      allOf(QUESTIONS, section).map((box) =>
        fromTemplate("paper-question-template", {
          number: all.indexOf(box) + 1,
          content: hasAnswers ? answerIn(box) : questionIn(box),
        }),
      ),
    );
  const title = `${document.querySelector("h1")?.textContent}: ${hasAnswers ? "answers" : "worksheet"}`;
  return [
    html("h1", title),
    copies(byId("start"), "figcaption"),
    allOf(".chapter").map(chapter),
    !hasAnswers && copies(document.body, "#trust .checklist, #glossary :is(h2, dl)"),
  ];
}

/** @param {Element} box */
function questionIn(box) {
  const parts =
    box.id === "workbench"
      ? [...copies(box, ".tasks"), html("p", ON_PIPELINES), ...copies(box, ".decisions")]
      : copies(box, ":scope > :is(h3, #riddle, #heat-map, .choices)");
  for (const words of parts.flatMap((part) => allOf("[data-on-worksheet]", part)))
    words.textContent = words.getAttribute("data-on-worksheet");
  return parts;
}

/** @param {Element} box */
function answerIn(box) {
  if (box.id === "workbench") return copies(box, ".tasks");
  const right = box.querySelector(".correct")?.textContent;
  const reason = copies(box, ".answer, #heat-feedback")[0].textContent;
  return [copies(box, "h3"), html("p", right && html("b", `${right}. `), reason)];
}

/**
 * Copies without ids, hidden answers or anything that joins them to the page's own controls.
 * @param {Element} scope
 * @param {string} selector
 */
function copies(scope, selector) {
  return allOf(selector, scope).map((original) => {
    const copy = /** @type {Element} */ (original.cloneNode(true));
    copy
      .querySelectorAll(".spoiler, .on-screen, input, select, .moves")
      .forEach((part) => part.remove());
    [copy, ...copy.querySelectorAll("[id]")].forEach((part) => part.removeAttribute("id"));
    return copy;
  });
}
