import { byId, fill, pageData } from "../common/dom.js";
import { experimentList } from "../common/experiments.js";
import { unfoldForPrint } from "../common/print.js";
import { createStore } from "../common/store.js";
import { offerTheme } from "../common/theme.js";
import { auditView } from "./audit.js";
import { comparisonView } from "./comparison.js";
import { scoresView, warning } from "./scores.js";

/** @param {ReportPage} page */
function viewOf(page) {
  switch (page.kind) {
    case "scores":
      return scoresView(page.scores);
    case "comparison":
      return comparisonView(page);
    case "leaks":
      return experimentList(page.leaks);
    case "audit":
      return [auditView(page)];
  }
}

/** @type {ReportPage} */
const reported = pageData();
offerTheme(createStore({ theme: /** @type {Theme} */ ("system") }));
unfoldForPrint();
fill(byId("report"), [...reported.input_warnings.map(warning), ...viewOf(reported)]);
