import { byId } from "../common/dom.js";
import { gapBetween } from "../common/figures.js";
import { multipleChoice } from "./guess.js";

/** @import { LessonStore } from "./state.js" */

const RULINGS = { leaked: "It leaked", weak: "Honest, but shows little", good: "Honest and good" };

/**
 * @param {LessonStore} store
 * @param {ScoreReport} report The last claim is about it.
 */
export function trustQuiz(store, report) {
  const [low] = report.intervals.accuracy ?? [0];
  const ownRuling = gapBetween(low, report.baseline_accuracy) > 0 ? "good" : "weak";
  const claims = [...byId("trust").querySelectorAll(".quiz > li")].map((claim) => {
    const reasons = [...claim.querySelectorAll("template")];
    // Only the real claim has two, and its figures choose between them.
    const reason = reasons.find((one) => one.dataset.ruling === ownRuling) ?? reasons[0];
    const choices = Object.entries(RULINGS).map(([ruling, text]) => ({
      text,
      right: ruling === reason.dataset.ruling,
    }));
    multipleChoice(store, claim.id, choices, [reason.content.textContent]);
    return { id: claim.id, right: choices.findIndex((choice) => choice.right) };
  });
  store.view(["answers"], ({ answers }) => {
    const answered = claims.filter(({ id }) => answers[id] !== undefined);
    const right = answered.filter((claim) => answers[claim.id] === claim.right).length;
    const left = claims.length - answered.length;
    const next =
      left > 0 ? `, with ${left} to go.` : ". Take it again, and your score will have leaked.";
    byId("quiz-tally").textContent =
      answered.length > 0 ? `${right} of ${answered.length} right${next}` : "";
  });
}
