// What the command would be given, and what it would say.

import { html, scroller } from "../common/dom.js";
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

/** @param {View} view */
export function terminalView(view) {
  const drawn = (/** @type {Block} */ block) => {
    if (block.kind === "table") {
      const rows = block.rows.map(([tone, cells]) =>
        html(
          "tr",
          { class: `is-${tone}` },
          cells.map((cell) => html("td", cell)),
        ),
      );
      return scroller("Table", html("table", { class: "figures" }, html("tbody", rows)));
    }
    if (!("text" in block)) return null;
    const lead = "lead" in block ? block.lead : "";
    const indent = (lead + block.text).startsWith(" ") ? " indented" : "";
    return html(
      "p",
      { class: `is-${block.tone}${indent}` },
      lead.trim() && html("b", `${lead.trim()} `),
      html("bdi", block.text.trim()),
    );
  };
  return html("div", { class: "view" }, view.map(drawn));
}
