import { byId, fill, pageData } from "../common/dom.js";
import { unfoldForPrint } from "../common/print.js";
import { createStore } from "../common/store.js";
import { offerTheme } from "../common/theme.js";
import { warning } from "./scores.js";
import { viewOf } from "./view.js";

/** @type {ReportPage} */
const reported = pageData();
offerTheme(createStore({ theme: /** @type {Theme} */ ("system") }));
unfoldForPrint();
fill(byId("report"), [...reported.input_warnings.map(warning), ...viewOf(reported)]);
