import { allOf, byId, fillById, fillSlots } from "../common/dom.js";
import { gapBetween } from "../common/figures.js";
import { chosenIn } from "./guess.js";
import { store } from "./state.js";

/** @param {ScoreReport} report The last claim is about it. */
export function trustQuiz(report) {
  const [low] = report.intervals.accuracy ?? [0];
  const isGood = gapBetween(low, report.baseline_accuracy) > 0;
  byId("claim-9").dataset.right = isGood ? "good" : "weak";
  fillSlots(byId("claim-9"), { isGood });
  const claims = allOf(".quiz > li");
  store.view(["answers"], ({ answers }) => {
    const answered = claims.filter(({ id }) => answers[id] !== undefined);
    const right = answered.filter(
      (claim) => chosenIn(claim, answers)?.value === claim.getAttribute("data-right"),
    ).length;
    const left = claims.length - answered.length;
    const next =
      left > 0 ? `, with ${left} to go.` : ". Take it again, and your score will have leaked.";
    fillById(
      "quiz-tally",
      answered.length > 0 ? `${right} of ${answered.length} right${next}` : "",
    );
  });
}
