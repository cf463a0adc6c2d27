import { byId } from "../common/dom.js";
import { multipleChoice } from "./guess.js";

export function trustQuiz() {
  const claims = [...byId("trust").querySelectorAll("li")];
  let [answered, right] = [0, 0];
  const tally = (/** @type {boolean | null} */ wasRight) => {
    if (wasRight === null) return;
    answered += 1;
    right += Number(wasRight);
    const left = claims.length - answered;
    byId("quiz-tally").textContent =
      `${right} of ${answered} right` +
      (left > 0 ? `, with ${left} to go.` : ". Take it again, and your score will have leaked.");
  };
  for (const claim of claims) {
    const deservesTrust = claim.dataset.trust === "yes";
    const choices = [
      { text: "Trust it", right: deservesTrust },
      { text: "Doubt it", right: !deservesTrust },
    ];
    const explanation = claim.querySelector("template")?.content.textContent;
    multipleChoice(claim, choices, [explanation], tally);
  }
}
