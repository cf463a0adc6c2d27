// The command's report pages, drawn inside the lab.

import { button, fill, html } from "../common/dom.js";
import { headlineTiles } from "../report/measures.js";
import { viewOf } from "../report/view.js";
import { actions } from "./controls.js";
import { outcome } from "./outcome.js";
import { save, savedNote } from "./saving.js";
import { inputWarnings } from "./terminal.js";

/**
 * @param {Reply<Reported>} reply
 * @param {Child[]} content
 */
function underHeading(reply, content) {
  const { heading, description, status } = reply.result.page;
  return html(
    "div",
    { class: `report ${status.style}` },
    html("p", { class: "seal" }, html("strong", {}, status.word), html("span", {}, status.reason)),
    html("h2", { class: "headline" }, heading),
    html("p", {}, description),
    ...inputWarnings(reply),
    ...content,
  );
}

/**
 * @param {LabRequest} request
 * @param {Reply<Reported>} reply
 * @param {(fix: Fix) => void} onFix Makes each fix a button.
 */
export function wholeReport(request, reply, onFix) {
  /** @type {Fixer} */
  const fixer = (place) => {
    const fix = reply.result.fixes[place];
    return fix && actions(button({ class: "primary fix" }, () => onFix(fix), fixName(fix)));
  };
  const status = html("div");
  const saved = (/** @type {Reply} */ { files: [page] }) => {
    save(page);
    return [savedNote(page)];
  };
  const saving = () => fill(status, [outcome({ ...request, name: "report.html" }, saved)]);
  const content = viewOf(reply.result.page.data, fixer);
  return underHeading(reply, [
    ...content,
    actions(button({ class: "save-report" }, saving, "Save this report")),
    status,
  ]);
}

/**
 * Of a score, only the headline figures.
 * @param {Reply<Reported>} reply
 */
export function briefReport(reply) {
  const { data } = reply.result.page;
  return underHeading(
    reply,
    data.kind === "scores" ? [headlineTiles(data.scores.measures)] : viewOf(data),
  );
}

/** @param {Fix} fix */
function fixName({ job, settings }) {
  if (job !== "split") return "Score it that way";
  return settings["drop-copies"] && !settings.by
    ? "Split it without the copies"
    : "Split it that way";
}
