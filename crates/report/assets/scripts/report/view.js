import { experimentList } from "../common/experiments.js";
import { auditView } from "./audit.js";
import { comparisonView } from "./comparison.js";
import { scoresView } from "./scores.js";

/**
 * All of a report below its heading.
 * @param {ReportPage} page
 * @param {Fixer} [fixer]
 */
export function viewOf(page, fixer) {
  switch (page.kind) {
    case "scores":
      return scoresView(page.scores, fixer);
    case "comparison":
      return comparisonView(page);
    case "leaks":
      return experimentList(page.leaks);
    case "audit":
      return auditView(page, fixer);
  }
}
