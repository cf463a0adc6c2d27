import { fillById, pageData } from "../common/dom.js";
import { unfoldForPrint } from "../common/print.js";
import { offerTheme } from "../common/theme.js";
import { warning } from "./scores.js";
import { viewOf } from "./view.js";

/** @type {ReportPage} */
const reported = pageData();
offerTheme();
unfoldForPrint();
fillById("report", reported.input_warnings.map(warning), viewOf(reported));
