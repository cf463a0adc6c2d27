// The command's report pages, drawn inside the lab.

import { button, fill, html } from "../common/dom.js";
import { headlineTiles } from "../report/measures.js";
import { viewOf } from "../report/view.js";
import { actions, foldOut } from "./controls.js";
import { save, savedNote } from "./saving.js";
import { inputWarnings } from "./terminal.js";

/**
 * @param {Reply<"reported">} reply
 * @param {Child[]} content
 */
function underHeading(reply, ...content) {
  const { heading, description, seal } = reply.result.page;
  return html(
    "div",
    { class: `report ${seal.style}` },
    html("p", { class: "seal note row" }, html("strong", seal.word), html("span", seal.reason)),
    html("h2", { class: "headline" }, heading),
    html("p", description),
    inputWarnings(reply),
    content,
  );
}

/**
 * @param {Reply<"reported">} reply
 * @param {(fix: Fix) => void} onFix Makes each fix a button.
 */
export function wholeReport(reply, onFix) {
  /** @type {Fixer} */
  const fixer = (place) => {
    const fix = reply.result.fixes[place];
    return fix && actions(button({ class: "primary fix" }, () => onFix(fix), fixName(fix)));
  };
  const status = html("div");
  const saving = () => {
    save(reply.files[0]);
    fill(status, savedNote(reply.files[0]));
  };
  return underHeading(
    reply,
    viewOf(reply.result.page, fixer),
    actions(button({ class: "save-report" }, saving, "Save this report")),
    status,
  );
}

/**
 * Of a score only the headline figures, and of an audit only its first finding.
 * @param {Reply<"reported">} reply
 */
export function briefReport(reply) {
  const { page } = reply.result;
  if (page.kind === "scores") return underHeading(reply, headlineTiles(page.scores.measures));
  if (page.kind !== "audit") return underHeading(reply, viewOf(page));
  const whole = foldOut("whole-audit", "The whole audit", viewOf(page));
  return underHeading(reply, html("p", page.findings[0]?.message), whole);
}

/** @param {Fix} fix */
function fixName({ job, settings }) {
  if (job !== "split") return "Score it that way";
  return settings["drop-copies"] && !settings.by
    ? "Split it without the copies"
    : "Split it that way";
}
