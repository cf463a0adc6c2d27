// The mail at a glance, and the buttons that act on the whole lesson.

import { byId, chip, fillSlots, html } from "../common/dom.js";
import { count, named } from "../common/figures.js";
import { dots } from "../common/plot.js";
import { store, untouched } from "./state.js";

/** @import { LessonState } from "./state.js" */

const MOST_CORPUS_DOTS = 300;
const MOST_NAMED_LABELS = 8;

/**
 * The corpus as dots, in its own proportions.
 * @param {Lesson} lesson
 */
export function drawCorpus({ held_out: report, positive, bench, too_little_mail }) {
  const shown = Math.min(report.messages, MOST_CORPUS_DOTS);
  const positives = Math.round((shown * report.per_label[positive].messages) / report.messages);

  const labels = [positive, ...report.labels.filter((label) => label !== positive)];
  const entries = labels
    .slice(0, MOST_NAMED_LABELS)
    .map((label) => html("span", chip(label, positive), report.per_label[label].messages));
  const more = labels.length - entries.length;
  fillSlots(byId("start"), {
    dots: dots(`The share of ${named(positive)} in the mail`, shown, positives, [
      "positive",
      "negative",
    ]),
    entries,
    more: more > 0 && `and ${count(more)} more`,
    isLittle: too_little_mail,
  });
  fillSlots(document, { hasHam: [...labels, ...bench.labels].includes("ham") });
}

export function offerAllAnswers() {
  const toggle = byId("reveal-all");
  toggle.addEventListener("click", () => store.update({ showAnswers: !store.get().showAnswers }));
  store.view(["showAnswers"], ({ showAnswers }) => {
    toggle.textContent = showAnswers ? "Hide the answers again" : "Show all answers";
    byId("sheet").hidden = !showAnswers;
  });
}

/**
 * One press forgets everything but the theme. Until the next answer, a second press undoes that.
 */
export function offerFreshStart() {
  const control = byId("start-again");
  const toRestore = (/** @type {LessonState} */ { forgotten, answers, commits }) =>
    Object.keys(answers).length + commits.length === 0 ? forgotten : null;
  store.view(["forgotten", "answers", "commits"], (state) => {
    control.textContent = toRestore(state) ? "Undo: bring my work back" : "Start again";
  });
  control.addEventListener("click", () => {
    const current = store.get();
    const fresh = { ...untouched(), forgotten: { ...current, forgotten: null } };
    store.update({ ...(toRestore(current) ?? fresh), theme: current.theme });
  });
}
