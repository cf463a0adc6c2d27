import { pageData } from "../common/dom.js";
import { createStore } from "../common/store.js";
import { offerTheme } from "../common/theme.js";
import { huntStep, leakSteps } from "./leaks.js";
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
  ...(isFirstRound ? [huntStep()] : []),
  ...leakSteps(outcome),
  ...progressSteps(outcome),
]);
