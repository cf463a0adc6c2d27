// What the command would be given, and what it would say.

import { html } from "../common/dom.js";
import { warning } from "../report/scores.js";

/** @param {{commands: string[]}[]} replies In the order in which they were needed. */
export function commandsOf(...replies) {
  const lines = replies.flatMap(({ commands }) => commands);
  const heading = html("summary", { class: "small" }, "The same at a terminal");
  return (
    lines.length > 0 &&
    html("details", { class: "commands" }, heading, html("pre", lines.join("\n")))
  );
}

/** @param {{warnings: string[]}} reply */
export function inputWarnings({ warnings }) {
  return warnings.map(warning);
}
