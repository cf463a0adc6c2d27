import { fromTemplate, pageData } from "../common/dom.js";
import { createStore } from "../common/store.js";
import { offerTheme } from "../common/theme.js";
import { leakSteps } from "./leaks.js";
import { showSteps } from "./steps.js";
import { claimSteps, exposureSteps, progressSteps, scoreSteps } from "./teams.js";

/** @type {ChallengePage} */
const outcome = pageData();
const isFirstRound = outcome.teams.every(({ before }) => before === null);

offerTheme(createStore({ theme: /** @type {Theme} */ ("system") }));
showSteps([
  ...claimSteps(outcome),
  ...scoreSteps(outcome),
  ...exposureSteps(outcome),
  // The last step before the leaks, so that one press too many spoils nothing.
  ...(isFirstRound ? [{ button: "Next", content: fromTemplate("hunt-step", {}) }] : []),
  ...leakSteps(outcome),
  ...progressSteps(outcome),
]);
