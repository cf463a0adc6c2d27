import { fromTemplate, pageData } from "../common/dom.js";
import { splitSketch } from "../common/pictures.js";
import { offerTheme } from "../common/theme.js";
import { catchSteps, slopeSteps } from "./pictures.js";
import { showSteps } from "./steps.js";
import { claimSteps, leakSteps, rankingSteps } from "./teams.js";

/** @type {ChallengePage} */
const outcome = pageData();
const scores = [claimSteps(outcome), slopeSteps(outcome, "claimed"), catchSteps(outcome)].flat();
const [ranking, leaks] = [rankingSteps(outcome), leakSteps(outcome)];
const hunt = leaks.length > 0 ? [{ button: "Next", content: fromTemplate("hunt-step", {}) }] : [];

offerTheme();
if (outcome.teams.length === 0 || location.hash === "#opening") {
  const slides = [...fromTemplate("opening-steps", { split: splitSketch(0) }).children];
  showSteps(slides.map((slide) => ({ button: "Next", content: slide })));
} else if (outcome.round === 1) {
  showSteps(scores, ranking, hunt, leaks);
} else {
  showSteps(scores, leaks, slopeSteps(outcome, "before"), ranking);
}
